"""Streaming a corpus through all cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CHUNK_SIZE = 4000
SMALL_CORPUS = 20
"""So few chunks take less time than starting processes would save."""

_task: list[Callable[[Any], Any]] = []


def in_processes(
    function: Callable[[list[Item]], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """`function` of each chunk of `items`, in order. Each process is sent `function` once."""
    stream = iter(items)
    chunks = iter(lambda: list(islice(stream, CHUNK_SIZE)), [])
    head = list(islice(chunks, SMALL_CORPUS + 1 if processes > 1 else 0))
    if len(head) <= SMALL_CORPUS:
        yield from map(function, chain(head, chunks))
        return
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _receive, (function,))
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chain(head, chunks):
            pending.append(pool.submit(_apply, chunk))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _receive(function: Callable[[Any], Any]) -> None:
    _task.append(function)


def _apply(chunk: list[Any]) -> Any:
    return _task[0](chunk)
