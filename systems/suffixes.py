"""Sorting the positions of a corpus by the words that follow, for n-grams and for phrases."""

import numpy as np

from metrics.jit import kernel
from systems.arrays import Ints, Longs


def sort_suffixes(words: Ints, positions: Longs, depth: int) -> Longs:
    """`positions`, ordered by the `depth` words that start at each. The argument is overwritten."""
    spare = np.empty_like(positions)
    keys = np.empty(len(positions), np.int32)
    size = int(words.max()) + 2
    for offset in reversed(range(depth)):
        _sort_by_word(words, positions, offset, np.zeros(size, np.int64), keys, spare)
        positions, spare = spare, positions
    return positions


@kernel
def _sort_by_word(
    words: Ints, positions: Longs, offset: int, places: Longs, keys: Ints, ordered: Longs
) -> None:
    """One stable pass of a radix sort."""
    for index, position in enumerate(positions):
        keys[index] = words[min(position + offset, len(words) - 1)]
        places[keys[index] + 1] += 1
    for word in range(1, len(places)):
        places[word] += places[word - 1]
    for index, word in enumerate(keys):
        ordered[places[word]] = positions[index]
        places[word] += 1
