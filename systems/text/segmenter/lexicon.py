"""The words of the training text, as clues for a CRF."""

import numpy as np

from systems.arrays import Longs, Records
from systems.text.segmenter.ngrams import Codes, build_table, match, ngram_keys
from systems.text.segmenter.units import Symbols, Units, word_lengths

LONGEST = 6
PARTS = 10
_PREFIX, _WORD = 1, 2


def build_lexicon(units: Units, spread: int = 1) -> Records:
    """The words of 2 to `LONGEST` units that occur in at least `spread` tenths of the text.

    A CRF would trust blindly a lexicon that has every word of its training text. With a spread
    of 2, it meets unknown words in training about as often as it will in new text.
    """
    symbols, lengths = units.symbols, word_lengths(units.spaced)
    keys, codes = [], []
    for length in range(2, LONGEST + 1):
        starts = _widespread(symbols, np.flatnonzero(lengths == length), length, spread)
        for prefix in range(2, length + 1):
            keys.append(ngram_keys(symbols, starts, prefix))
            codes.append(np.full(len(starts), _WORD if prefix == length else _PREFIX, np.uint16))
    return build_table(keys, codes)


def lexicon_clue(lexicon: Records, symbols: Symbols) -> Codes:
    """For each unit, the longest known word that begins at it, ends at it, and surrounds it.

    The three lengths are the digits of an octal number.
    """
    known = match(lexicon, symbols, LONGEST) & _WORD
    begins, ends, surrounds = np.zeros((3, len(symbols)), np.uint16)
    for length in range(2, LONGEST + 1):
        starts = np.flatnonzero(known[length])
        begins[starts] = ends[starts + length - 1] = length
        for offset in range(1, length - 1):
            surrounds[starts + offset] = length
    return np.asarray(begins << 6 | ends << 3 | surrounds)


def _widespread(symbols: Symbols, starts: Longs, length: int, spread: int) -> Longs:
    """One start for each distinct word that occurs in `spread` parts of the text."""
    keys = ngram_keys(symbols, starts, length)
    _, first, word = np.unique(keys, return_index=True, return_inverse=True)
    occurs = np.zeros((len(first), PARTS), np.bool_)
    occurs[word, starts * PARTS // len(symbols)] = True
    return np.asarray(starts[first[occurs.sum(axis=1) >= spread]])
