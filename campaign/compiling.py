"""Telling the user why the first call after an install is slow."""

from contextlib import AbstractContextManager
from threading import Lock

from campaign.console import say


def announce_compiling() -> AbstractContextManager[object]:
    """Within this context, say so once if a kernel is not in the cache. It imports Numba."""
    from numba.core import event

    first = Lock()

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if first.acquire(blocking=False):
                say("Compiling for this machine. This happens only once.")

        def on_end(self, _: object) -> None:
            pass

    context: AbstractContextManager[object] = event.install_listener("numba:compile", Announcer())
    return context
