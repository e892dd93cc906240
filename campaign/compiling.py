"""Telling the user why the first call after an install is slow."""

import sys
from contextlib import AbstractContextManager
from threading import Lock


def announce_compiling() -> AbstractContextManager[object]:
    """Within this context, say so once if a kernel is not in the cache. It imports Numba."""
    from numba.core import event

    first = Lock()

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if first.acquire(blocking=False):
                print("Compiling for this machine. This happens only once.", file=sys.stderr)

        def on_end(self, _: object) -> None:
            pass

    context: AbstractContextManager[object] = event.install_listener("numba:compile", Announcer())
    return context
