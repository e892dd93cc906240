"""Running kernels on all cores, and reporting how far they are."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from time import process_time
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]
"""Called with the units of work that are done, and their total."""

_SHARDS_PER_CORE = 3
"""Enough to even out their sizes. An item by itself is too little work to send anywhere."""


def silent(done: int, total: int) -> None:
    """Progress that nobody watches."""


class Cluster(Protocol):
    """Workers that see the run folder, to which a step can hand shards of its work."""

    cpu_seconds: float
    """What they have spent on the step so far."""

    def cores(self) -> int:
        """How many shards they can do at once just now. At least 1."""

    def map(self, function: Callable[[Item], Result], shards: Iterable[Item]) -> Iterator[Result]:
        """`function` of each shard, in order, taking shards only a little ahead of the results.

        `function` is pickled, but its large arrays are mapped from files, so it may hold a model.
        A call uses one core and may be repeated, and all that it does is in its result.
        """


Cores = int | Cluster
"""So many threads of this machine, or the cores of a cluster."""


def in_threads(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    threads: Cores,
    progress: Progress = silent,
) -> Iterator[Result]:
    """`function` of each item, in order. On a cluster, it must be as `Cluster.map` asks."""
    if isinstance(threads, int):
        results = _on_this_machine(function, items, threads)
    else:
        results = _on_cluster(function, items, threads)
    with closing(results):
        for done, result in enumerate(results, start=1):
            progress(done, len(items))
            yield result


def cpu_seconds(threads: Cores) -> float:
    """A clock of the CPU time that this process and its shards take."""
    return process_time() + (0 if isinstance(threads, int) else threads.cpu_seconds)


def batches(count: int, size: int) -> list[tuple[int, int]]:
    """Ranges of at most `size` that together cover `range(count)`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def _on_this_machine(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> Generator[Result, None, None]:
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _on_cluster(
    function: Callable[[Item], Result], items: Sequence[Item], cluster: Cluster
) -> Generator[Result, None, None]:
    size = len(items) // (_SHARDS_PER_CORE * cluster.cores()) + 1
    shards = (items[start:end] for start, end in batches(len(items), size))
    for results in cluster.map(partial(_each, function), shards):
        yield from results


def _each(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return list(map(function, items))
