"""A pool of worker processes that can be stopped at any moment.

The standard library's pool cannot stop a running call, and one crash fails all of its calls.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from campaign.execution.job import StepError
from systems.processes import kill_tree

Result = TypeVar("Result")

# Ctrl-C reaches all processes of the terminal. Only the parent acts on it, by killing the others.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from campaign.execution.worker import serve; serve()"
)


class LocalPool(ThreadPoolExecutor):
    """Runs each call in one of `size` processes, which start when first needed and are reused."""

    def __init__(self, size: int):
        super().__init__(size)
        self._guard = threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, call: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._call, call, args, kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the workers and their children, whatever they are doing."""
        with self._guard:
            self._closed = True
        for worker in self._workers:
            if worker.poll() is None:
                kill_tree(worker.pid)
        super().shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(BrokenPipeError), worker:  # Closes its pipes and waits for it.
                pass

    def _call(self, *call: Any) -> Any:
        message = pickle.dumps(call)
        worker = self._borrow()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(message, worker.stdin)
            worker.stdin.flush()
            succeeded, value = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise StepError(
                f"its process died with status {worker.wait()}; check that the disk has room, "
                "and if memory ran out, a lower --jobs runs fewer steps at once"
            ) from None
        self._idle.append(worker)
        if not succeeded:
            raise value
        return value

    def _borrow(self) -> subprocess.Popen[bytes]:
        with self._guard:
            if self._closed:
                raise StepError("the run was stopped")
            if self._idle:
                return self._idle.pop()
            worker = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            self._workers.append(worker)
            return worker
