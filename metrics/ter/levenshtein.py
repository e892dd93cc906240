"""The true edit distance, 64 reference words at a time (Myers 1999).

It is never above tercom's and is far cheaper, so it rules out most shifts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.jit import leaf
from metrics.sentences import Words

_ZERO, _ONE, _TOP = np.uint64(0), np.uint64(1), np.uint64(63)


class BitVectors(NamedTuple):
    """`places[block, word]` has a bit for each place in that block of the reference with `word`.

    `gains` and `losses` say, for each word of the hypothesis, whether the distance rose or fell
    at the end of the block before.
    """

    places: NDArray[np.uint64]
    gains: NDArray[np.uint64]
    losses: NDArray[np.uint64]


def empty_bit_vectors(longest: int) -> BitVectors:
    gains, losses = np.empty((2, longest), np.uint64)
    return BitVectors(np.empty((longest // 64 + 1, longest + 1), np.uint64), gains, losses)


@leaf
def set_reference(bits: BitVectors, reference: Words) -> None:
    """Words of both sides must be numbered from 0 to the reference's length."""
    for block in range((len(reference) + 63) >> 6):
        for word in range(len(reference) + 1):
            bits.places[block, word] = _ZERO
    for place in range(len(reference)):
        bits.places[place >> 6, reference[place]] |= _ONE << np.uint64(place & 63)


@leaf
def levenshtein(hypothesis: Words, reference_length: int, bits: BitVectors) -> int:
    places, gains, losses = bits
    for column in range(len(hypothesis)):
        gains[column], losses[column] = _ONE, _ZERO
    for start in range(0, reference_length, 64):
        last = _TOP if start + 64 < reference_length else np.uint64(reference_length - start - 1)
        rises, falls = ~_ZERO, _ZERO
        for column in range(len(hypothesis)):
            equal = places[start >> 6, hypothesis[column]] | losses[column]
            free = (((equal & rises) + rises) ^ rises) | equal | falls
            gain, loss = falls | ~(free | rises), free & rises
            gain_below = (gain << _ONE) | gains[column]
            rises = (loss << _ONE) | losses[column] | ~(free | gain_below)
            falls = gain_below & free
            gains[column], losses[column] = (gain >> last) & _ONE, (loss >> last) & _ONE
    distance = reference_length
    for column in range(len(hypothesis)):
        distance += (gains[column] != _ZERO) - (losses[column] != _ZERO)
    return distance
