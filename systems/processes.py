"""Stopping a process together with all that it started."""

from contextlib import suppress

import psutil


def kill_tree(pid: int) -> None:
    """Kill the descendants of a process, and then the process, which may be this one."""
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()
