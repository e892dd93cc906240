"""A worker process: it answers the calls that its parent sends, and dies when the parent does."""

import os
import pickle
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from campaign.execution.errors import ClusterError, StepError, explained
from systems.processes import kill_tree

_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def serve() -> None:
    requests, replies = _take_pipes()
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    _load_numpy()
    while True:
        message = calls.get()
        try:
            with explained():
                function, arguments = pickle.loads(message)
                reply = (True, function(*arguments))
        except (StepError, ClusterError) as error:
            reply = (False, error)
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            kill_tree(os.getpid())


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """The pipes to the parent, moved to where no step reads or prints by accident."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _load_numpy() -> None:
    """With one thread, as sums that are split would depend on the number of cores.

    The environment is restored, since users' programs inherit it.
    """
    before = dict(os.environ)
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    import_module("numpy")
    os.environ.clear()
    os.environ.update(before)


def _listen(requests: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    """Pass on calls until the pipe closes, as it does however the parent ends."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        kill_tree(os.getpid())
