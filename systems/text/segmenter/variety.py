"""Frequency and accessor variety of the n-grams of raw text, as clues for a CRF.

A string that recurs between many different neighbours is probably a word, whether or not the
segmented corpus has it. This is how a CRF learns the terms of a new domain (Guo et al. 2012).
"""

import numpy as np

from systems.arrays import Ints, Longs, Records
from systems.text.segmenter.ngrams import Codes, build_table, match, ngram_keys
from systems.text.segmenter.units import KIND_MASK, PUNCTUATION, Symbols

LONGEST = 4


def count_ngrams(symbols: Symbols) -> Records:
    """Each repeated n-gram's frequency, left variety and right variety, as three 4-bit ranks."""
    wordlike = symbols & KIND_MASK > PUNCTUATION
    starts = np.flatnonzero(wordlike)
    keys, codes = [], []
    for length in range(2, LONGEST + 1):
        starts = starts[wordlike[starts + length - 1]]
        distinct, ngram, counts = np.unique(
            ngram_keys(symbols, starts, length), return_inverse=True, return_counts=True
        )
        left = _variety(ngram, symbols[starts - 1], counts)
        right = _variety(ngram, symbols[starts + length], counts)
        repeated = counts > 1
        keys.append(distinct[repeated])
        ranks = _rank(counts) << 8 | _rank(left) << 4 | _rank(right)
        codes.append(ranks[repeated].astype(np.uint16))
        starts = starts[repeated[ngram]]
    return build_table(keys, codes)


def variety_clues(statistics: Records, symbols: Symbols) -> list[Codes]:
    """For each unit and length, the ranks of the n-grams that begin and that end at it."""
    codes = match(statistics, symbols, LONGEST)
    clues = []
    for length in range(2, LONGEST + 1):
        clues += [codes[length] & 0xFF0, np.roll(codes[length], length - 1) & 0xF0F]
    return clues


def _variety(ngram: Longs, neighbours: Symbols, counts: Longs) -> Longs:
    """How many different neighbours each n-gram has. Punctuation and line ends always differ."""
    wordlike = neighbours & KIND_MASK > PUNCTUATION
    pairs = np.sort(ngram[wordlike] << 32 | neighbours[wordlike])
    repeats = pairs[1:][pairs[1:] == pairs[:-1]] >> 32
    return counts - np.bincount(repeats, minlength=len(counts))


def _rank(counts: Longs) -> Ints:
    """1 for 1, 2 for 2 and 3, 3 for 4 to 7, and so on up to 8."""
    return np.asarray(np.minimum(np.frexp(counts)[1], 8))
