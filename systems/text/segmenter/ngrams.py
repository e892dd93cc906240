"""Tables from n-grams of units to small codes, matched at every position of a text."""

import numpy as np
from numpy.typing import NDArray

from metrics.jit import kernel
from systems.arrays import Longs, Records
from systems.table import find, mix, new_table
from systems.text.segmenter.units import Symbols

Codes = NDArray[np.uint16]


def ngram_keys(symbols: Symbols, starts: Longs, length: int) -> Longs:
    """The keys of the n-grams of `length` units at `starts`."""
    keys = np.zeros(len(starts), np.int64)
    _hash_ngrams(symbols, starts, length, keys)
    return keys


def build_table(keys: list[Longs], codes: list[Codes]) -> Records:
    """Codes are not 0, and those of equal keys are or-ed. Every prefix of an n-gram needs one."""
    table = new_table(sum(map(len, keys)))
    _insert(table, np.concatenate(keys), np.concatenate(codes))
    return table


def match(table: Records, symbols: Symbols, longest: int) -> Codes:
    """`codes[n, i]` is the code of the `n` units from `i` on, or 0, for `n` from 2."""
    codes = np.zeros((longest + 1, len(symbols)), np.uint16)
    _match(table, symbols, codes)
    return codes


@kernel
def _hash_ngrams(symbols: Symbols, starts: Longs, length: int, keys: Longs) -> None:
    for index, start in enumerate(starts):
        for unit in range(start, start + length):
            keys[index] = mix(keys[index], symbols[unit])


@kernel
def _insert(table: Records, keys: Longs, codes: Codes) -> None:
    for index, key in enumerate(keys):
        slot = table[find(table, key)]
        slot.key = key
        slot.value |= codes[index]


@kernel
def _match(table: Records, symbols: Symbols, codes: Codes) -> None:
    for start in range(len(symbols)):
        key = mix(0, symbols[start])
        for length in range(2, min(len(codes), len(symbols) - start + 1)):
            key = mix(key, symbols[start + length - 1])
            codes[length, start] = table[find(table, key)].value
            if codes[length, start] == 0:
                break
