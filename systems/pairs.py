"""How often each pair of words is linked, counted a block of the corpus at a time."""

from typing import NamedTuple

import numpy as np

from systems.arrays import Ints, Longs

SECOND = (1 << 32) - 1
"""The bits of a key that hold the second word."""


class PairCounts(NamedTuple):
    keys: Longs
    """Sorted, each once."""
    counts: Longs

    @classmethod
    def empty(cls) -> "PairCounts":
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64))

    def plus(self, keys: Longs) -> "PairCounts":
        """The counts with one more for each of `keys`."""
        keys, counts = np.unique(keys, return_counts=True)
        places = np.searchsorted(self.keys, keys)
        new = places == np.searchsorted(self.keys, keys, side="right")
        merged = self.counts.copy()
        merged[places[~new]] += counts[~new]
        places = places[new]
        return PairCounts(
            np.insert(self.keys, places, keys[new]), np.insert(merged, places, counts[new])
        )

    def places(self, keys: Longs) -> Longs:
        """The index of each of `keys`, all of which were counted. Sorted keys are found faster."""
        distinct, copies = np.unique(keys, return_inverse=True)
        return np.searchsorted(self.keys, distinct)[copies]


def pair_keys(first: Ints | Longs, second: Ints | Longs) -> Longs:
    """Numbers that sort as the pairs do."""
    return first.astype(np.int64) << 32 | second
