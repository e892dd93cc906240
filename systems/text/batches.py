"""Taking a text of any size in pieces, or in a sample, of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
Row = tuple[str, ...]
"""A pair, or a monolingual line by itself."""

SHARD = 400_000
"""The characters that a process is given at once."""


def in_batches(
    items: Iterable[Item], size: Callable[[Item], int], budget: int
) -> Iterator[list[Item]]:
    """Runs of items, each ending with the one that fills `budget`. An item adds 1 to its size."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item) + 1
        if total >= budget:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def shards_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return in_batches(rows, lambda row: len("".join(row)), SHARD)


def sample(items: Iterable[Item], size: Callable[[Item], int], budget: int) -> list[Item]:
    """Every item, or every second, fourth and so on: the most that fit in `budget`, or one."""
    kept: list[Item] = []
    stride, total = 1, 0
    for index, item in enumerate(items):
        if index % stride == 0:
            kept.append(item)
            total += size(item)
        while total > budget and len(kept) > 1:
            kept, stride = kept[::2], 2 * stride
            total = sum(map(size, kept))
    return kept
