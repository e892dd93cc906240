"""Running kernels on all cores, and reporting how far they are."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]
"""Called with the units of work that are done, and their total."""


def silent(done: int, total: int) -> None:
    """Progress that nobody watches."""


def in_threads(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    threads: int,
    progress: Progress = silent,
) -> Iterator[Result]:
    """`function` of each item, in order."""
    pool = ThreadPoolExecutor(threads)
    try:
        for done, result in enumerate(pool.map(function, items), start=1):
            progress(done, len(items))
            yield result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def batches(count: int, size: int) -> list[tuple[int, int]]:
    """Ranges of at most `size` that together cover `range(count)`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]
