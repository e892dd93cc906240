"""The priority queue of all the kernels: a binary max-heap of integers in an array.

An entry packs a priority, in fixed point, above the number of an item. Of equal priorities, the
lower item comes first. The caller keeps the heap's size.
"""

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Longs

MAX_ITEMS = 1 << 24
_UNIT = float(1 << 16)


@inline
def entry(priority: float, item: int) -> int:
    return int(priority * _UNIT) * MAX_ITEMS + (MAX_ITEMS - 1 - item)


@inline
def item_of(entry: int) -> int:
    return MAX_ITEMS - 1 - (entry & (MAX_ITEMS - 1))


@inline
def priority_of(entry: int) -> float:
    return (entry >> 24) / _UNIT


@leaf
def heapify(heap: Longs, size: int) -> None:
    for index in range(size // 2 - 1, -1, -1):
        _sink(heap, size, index, heap[index])


@inline
def push(heap: Longs, size: int, new: int) -> int:
    index = size
    while index > 0 and heap[(index - 1) >> 1] < new:
        heap[index] = heap[(index - 1) >> 1]
        index = (index - 1) >> 1
    heap[index] = new
    return size + 1


@inline
def drop_top(heap: Longs, size: int) -> int:
    """Remove `heap[0]`, the greatest entry."""
    _sink(heap, size - 1, 0, heap[size - 1])
    return size - 1


@inline
def replace_top(heap: Longs, size: int, new: int) -> None:
    _sink(heap, size, 0, new)


@leaf
def _sink(heap: Longs, size: int, index: int, moved: int) -> None:
    child = 2 * index + 1
    while child < size:
        left, right = heap[np.uint64(child)], heap[np.uint64(min(child + 1, size - 1))]
        if max(left, right) <= moved:
            break
        heap[np.uint64(index)] = max(left, right)
        index = child + (right > left)
        child = 2 * index + 1
    heap[index] = moved
