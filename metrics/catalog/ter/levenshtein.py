"""The true edit distance, 64 reference words at a time (Myers 1999).

It is never above tercom's and is far cheaper, so it rules out most shifts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.jit import inline, leaf
from metrics.sentences import Words

_ZERO, _ONE, _TOP = np.uint64(0), np.uint64(1), np.uint64(63)
_RISES, _FALLS = 0, 1

Bits = NDArray[np.uint64]


class BitVectors(NamedTuple):
    """`places[word, block]` has a bit for each place in that block of the reference with `word`.

    `columns[i, block]` has the places where the distance rises and where it falls, going down the
    table's column `i`. `current` is one such column.
    """

    places: Bits
    columns: Bits
    current: Bits


def empty_bit_vectors(longest: int) -> BitVectors:
    blocks = longest // 64 + 1
    shapes = (longest + 1, blocks), (longest + 1, blocks, 2), (blocks, 2)
    return BitVectors(*(np.empty(shape, np.uint64) for shape in shapes))


@leaf
def note_columns(bits: BitVectors, hypothesis: Words, reference: Words) -> None:
    """Prepare for variants of `hypothesis`. Words are numbered up to the reference's length."""
    blocks = (len(reference) + 63) >> 6
    for block in range(blocks):
        bits.columns[0, block, _RISES], bits.columns[0, block, _FALLS] = ~_ZERO, _ZERO
        for word in range(len(reference) + 1):
            bits.places[word, block] = _ZERO
    for place in range(len(reference)):
        bits.places[reference[place], place >> 6] |= _ONE << np.uint64(place & 63)
    for column in range(len(hypothesis)):
        places = bits.places[hypothesis[column], :blocks]
        _step(bits.columns[column], bits.columns[column + 1], places)


@inline
def levenshtein(bits: BitVectors, variant: Words, start: int, reference_length: int) -> int:
    """The distance of a hypothesis that differs from the noted one only from `start` on."""
    blocks = (reference_length + 63) >> 6
    _step(bits.columns[start], bits.current, bits.places[variant[start], :blocks])
    rest = variant[start + 1 :]
    for column in range(len(rest)):
        _step(bits.current, bits.current, bits.places[rest[column], :blocks])
    distance = len(variant)
    for block in range(blocks):
        spare = np.uint64(64 * blocks - reference_length if block == blocks - 1 else 0)
        distance += _ones(bits.current[block, _RISES] << spare)
        distance -= _ones(bits.current[block, _FALLS] << spare)
    return distance


@inline
def _step(before: Bits, after: Bits, places: Bits) -> None:
    """The next column, for a word that the reference has at `places`.

    In Hyyrö's (2003) terms, `rises` and `falls` are VP and VN, `gain` and `loss` HP and HN, and
    `free` is D0. Each block hands its last row's gain and loss on to the next.
    """
    gain_above, loss_above = _ONE, _ZERO
    for block in range(len(places)):
        rises, falls = before[block, _RISES], before[block, _FALLS]
        equal = places[block] | loss_above
        free = (((equal & rises) + rises) ^ rises) | equal | falls
        gain, loss = falls | ~(free | rises), free & rises
        gain_below = (gain << _ONE) | gain_above
        after[block, _RISES] = (loss << _ONE) | loss_above | ~(free | gain_below)
        after[block, _FALLS] = gain_below & free
        gain_above, loss_above = gain >> _TOP, loss >> _TOP


@inline
def _ones(bits: np.uint64) -> int:
    count = 0
    while bits != _ZERO:
        bits &= bits - _ONE
        count += 1
    return count
