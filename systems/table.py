"""The hash table of all the kernels: open addressing in an array of 16-byte slots."""

import numpy as np

from metrics.jit import inline
from systems.arrays import Records, record

SLOT = record(key="i8", value="i4", weight="f4")
EMPTY = 0
"""The key of a free slot."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_ONE, _HALF = np.uint64(1), np.uint64(32)


def new_table(keys: int) -> Records:
    """A table with room for so many keys."""
    return np.zeros(slots_for(keys), SLOT)


def slots_for(keys: int) -> int:
    return 2 * keys + 1


@inline
def home(table: Records, key: int) -> int:
    """The slot where the search for `key` starts. Being unsigned spares a test for below 0."""
    return ((np.uint64(key) * _GOLDEN) >> _HALF) * np.uint64(len(table)) >> _HALF  # type: ignore[return-value]


@inline
def find(table: Records, key: int) -> int:
    """The slot that holds `key`, or else the free slot where it belongs."""
    slot = home(table, key)
    while table[slot].key != key and table[slot].key != EMPTY:
        slot = (slot + _ONE) * np.uint64(slot + _ONE < np.uint64(len(table)))  # type: ignore[assignment]
    return slot


@inline
def pair(first: int, second: int) -> int:
    """The key of two numbers that are not negative."""
    return (first + 1) << 32 | second


@inline
def mix(key: int, value: int) -> int:
    """The key of a sequence, from the key of all before its last value. It is never `EMPTY`.

    Two sequences share a key once in 2**63 times, which the kernels treat as never.
    """
    product = np.uint64(key) * _GOLDEN + np.uint64(value)
    return np.int64((product ^ (product >> _HALF)) * _GOLDEN) | 1  # type: ignore[return-value]
