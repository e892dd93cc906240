"""Watching a step: its time, memory and progress."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
from numba.core import event

from campaign.execution.status import Status, write_status
from campaign.execution.store import Cost

_INTERVAL = 0.25


class Meter:
    """Measures this process and its children while it is entered, and writes a status file."""

    def __init__(self, path: Path):
        self._path = path
        self._progress = (0, 0)
        self._compilations = _Compilations()
        self._peak = 0
        self._over = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        event.register("numba:compile", self._compilations)
        self._start, self._cpu_start = time.monotonic(), _cpu_seconds()
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        event.unregister("numba:compile", self._compilations)
        self._over.set()
        self._watcher.join()
        self.cost = Cost(
            seconds=time.monotonic() - self._start,
            cpu_seconds=_cpu_seconds() - self._cpu_start,
            peak_memory=max(self._peak, _resident_bytes()),
        )

    def progress(self, done: int, total: int) -> None:
        self._progress = (int(done), int(total))

    def _watch(self) -> None:
        written = Status()
        while not self._over.wait(_INTERVAL):
            self._peak = max(self._peak, _resident_bytes())
            if (status := Status(*self._progress, self._compilations.under_way)) != written:
                write_status(self._path, status)
                written = status


class _Compilations(event.Listener):  # type: ignore[misc]
    under_way = 0

    def on_start(self, _: object) -> None:
        self.under_way += 1

    def on_end(self, _: object) -> None:
        self.under_way -= 1


def _cpu_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def _resident_bytes() -> int:
    """Without the pages of mapped files where the system tells them apart, as Linux does."""
    me = psutil.Process()
    total = 0
    for process in [me, *me.children(recursive=True)]:
        with suppress(psutil.Error):
            pages = process.memory_info()
            total += pages.rss - getattr(pages, "shared", 0)
    return total
