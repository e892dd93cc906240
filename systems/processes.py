"""Stopping a process together with all that it started."""

import time
from contextlib import suppress

import psutil

_PATIENCE = 1.0
"""Seconds to wait for killed processes to end."""


def kill_tree(pid: int) -> None:
    """Kill the descendants of a process, and then the process, which may be this one.

    A signal takes effect only when its process next runs, so this waits for that.
    """
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        tree = [*root.children(recursive=True), root]
        for process in tree:
            with suppress(psutil.Error):
                process.kill()
        deadline = time.monotonic() + _PATIENCE
        for process in tree:
            with suppress(psutil.Error):
                while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                    time.sleep(0.005)
