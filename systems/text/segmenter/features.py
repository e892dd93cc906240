"""The features of a unit, hashed to rows of a CRF's weights."""

import numpy as np
from numpy.typing import NDArray

from metrics.jit import inline, leaf
from systems.table import mix
from systems.text.segmenter.ngrams import Codes
from systems.text.segmenter.units import KIND_BITS, KIND_MASK, Symbols

Rows = NDArray[np.uint32]

_FIXED = 17
_PER_CLUE = 3


@inline
def feature_count(clues: Codes) -> int:
    return _FIXED + _PER_CLUE * int(clues.shape[1])


@leaf
def find_features(symbols: Symbols, clues: Codes, unit: int, size: int, rows: Rows) -> None:
    """Fill `rows` with the features of `unit`, for weights of `size` rows, a power of two.

    `clues[unit]` holds the lexicon's clue, then any others. A string has adjacent rows for the
    places where it can stand in the window, so that one read from memory serves several units.
    """
    for place in range(5):
        rows[place] = _hash(0, symbols[unit + place - 2], 0) + place
    for place in range(4):
        rows[5 + place] = _hash(1, symbols[unit + place - 2], symbols[unit + place - 1]) + place
    rows[9] = _hash(2, symbols[unit - 1], symbols[unit + 1])
    rows[10] = _hash(3, _kinds(symbols, unit - 1, 3), 0)
    rows[11] = _hash(4, _kinds(symbols, unit - 2, 5), _repeats(symbols, unit))
    rows[12] = _hash(5, _repeats(symbols, unit), 0)
    rows[13] = _hash(6, symbols[unit], _kinds(symbols, unit - 1, 3))
    rows[14] = _hash(7, symbols[unit], clues[unit, 0])
    rows[15] = _hash(8, symbols[unit], clues[unit - 1, 0] & 0o77 | clues[unit + 1, 0] & 0o700)
    rows[16] = _hash(9, clues[unit - 1, 0] << 9 | clues[unit + 1, 0], clues[unit, 0])
    for clue in range(clues.shape[1]):
        for place in range(_PER_CLUE):
            row = _hash(10 + clue, clues[unit + place - 1, clue], 0) + place
            rows[_FIXED + _PER_CLUE * clue + place] = row
    for feature in range(len(rows)):
        rows[feature] &= size - 1


@inline
def _hash(template: int, first: int, second: int) -> int:
    return mix(template << 56 | first << 28, second) >> 32 & ~3


@inline
def _kinds(symbols: Symbols, start: int, count: int) -> int:
    kinds = 0
    for unit in range(start, start + count):
        kinds = kinds << KIND_BITS | symbols[unit] & KIND_MASK
    return kinds


@inline
def _repeats(symbols: Symbols, unit: int) -> int:
    """Which near units are equal, as in 看看, 高高兴兴 and 研究研究."""
    pattern = 0
    for distance in range(1, 3):
        for first in range(unit - distance, unit + 1):
            pattern = pattern << 1 | (symbols[first] == symbols[first + distance])
    return pattern
