"""Streaming shards of text through all cores, or through a cluster."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context
from typing import Any

from systems.step import Work
from systems.threads import Item, Result

FEW_SHARDS = 20
"""So few take less time than starting processes would save."""

_MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize

_function: list[Callable[[Any], Any]] = []


def in_shards(
    work: Work, function: Callable[[Item], Result], shards: Iterable[Item]
) -> Iterator[Result]:
    """`function` of each shard, as `Cluster.map` gives it. A shard is some thousand lines."""
    if work.cluster:
        return work.cluster.map(function, shards)
    return _in_processes(function, iter(shards), work.threads)


def _in_processes(
    function: Callable[[Item], Result], shards: Iterator[Item], processes: int
) -> Iterator[Result]:
    head = list(islice(shards, FEW_SHARDS + 1 if processes > 1 else 0))
    if len(head) <= FEW_SHARDS:
        yield from map(function, chain(head, shards))
        return
    pool = ProcessPoolExecutor(
        min(processes, _MOST_PROCESSES), get_context("spawn"), _receive, (function,)
    )
    pending: deque[Future[Result]] = deque()
    try:
        for shard in chain(head, shards):
            pending.append(pool.submit(_apply, shard))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _receive(function: Callable[[Any], Any]) -> None:
    _function.append(function)


def _apply(shard: object) -> Any:
    return _function[0](shard)
