"""Counting n-grams, a shard of the vocabulary at a time, so that memory stays within a budget."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Ints, Longs
from systems.corpus import BOUNDARY, Corpus
from systems.suffixes import sort_suffixes

_BLOCK = 1 << 24
_SHARD_TOKENS = 1 << 19
"""Shards of this size sort within the processor's cache."""
_MOST_SHARDS = 128
"""Each shard reads the whole corpus once to find its positions."""


class Counts(NamedTuple):
    """The n-grams of one order that start with a word of one shard, sorted."""

    word: Ints
    context: Ints
    """An index into the shard's n-grams of the order below."""
    raw: Ints
    adjusted: Ints
    """Kneser and Ney's count: how many different words precede the n-gram. The highest order, and
    n-grams that start with `<s>`, keep their raw counts."""


def shards(corpus: Corpus) -> list[range]:
    """Ranges of word ids that have about equally many tokens."""
    size = len(corpus.vocabulary)
    tokens = np.zeros(size, np.int64)
    for start in range(0, len(corpus.words), _BLOCK):
        tokens += np.bincount(corpus.words[start : start + _BLOCK], minlength=size)
    step = max(_SHARD_TOKENS, len(corpus.words) // _MOST_SHARDS)
    ends = np.flatnonzero(np.diff(np.cumsum(tokens) // step)) + 1
    bounds = [0, *ends.tolist(), size]
    return [range(low, high) for low, high in pairwise(bounds)]


def count_shard(corpus: Corpus, order: int, shard: range) -> list[Counts]:
    """The counts of each order from 1. The unigrams are all the words of the shard."""
    words = corpus.words
    positions = np.concatenate(
        [
            start + np.flatnonzero((block >= shard.start) & (block < shard.stop))
            for start in range(0, len(words), _BLOCK)
            for block in [words[start : start + _BLOCK]]
        ]
    )
    positions = sort_suffixes(words, positions, order)
    table = np.zeros((order, len(Counts._fields), max(len(positions), len(shard))), np.int32)
    table[0, 0, : len(shard)] = shard
    sizes = _count(words, positions, shard.start, len(corpus.vocabulary), table)
    sizes[0] = len(shard)
    return [Counts(*columns[:, :size]) for columns, size in zip(table, sizes, strict=True)]


@kernel
def _count(words: Ints, positions: Longs, first_word: int, vocabulary: int, table: Ints) -> Longs:
    """Fill `table[order - 1]` with the columns of `Counts`, and return their lengths."""
    order = len(table)
    sizes = np.zeros(order, np.int64)
    last_seen_before = np.full((order, vocabulary), -1, np.int32)
    previous = -1
    for position in positions:
        shared = _shared_length(words, position, previous, order)
        sizes[0] = words[position] - first_word + 1
        for level in range(min(order, len(words) - position)):
            word = words[position + level]
            if level >= max(shared, 1):
                table[level, 0, sizes[level]] = word
                table[level, 1, sizes[level]] = sizes[level - 1] - 1
                sizes[level] += 1
            ngram = sizes[level] - 1
            if position > 0 or level > 0:
                table[level, 2, ngram] += 1
                if level == order - 1 or (level > 0 and words[position] == BOUNDARY):
                    table[level, 3, ngram] += 1
                elif last_seen_before[level, words[position - 1]] != ngram:
                    last_seen_before[level, words[position - 1]] = ngram
                    table[level, 3, ngram] += 1
            if level > 0 and word == BOUNDARY:
                break
        if position < len(words) - 1:
            previous = position
    return sizes


@inline
def _shared_length(words: Ints, position: int, previous: int, most: int) -> int:
    most = 0 if previous < 0 else min(most, len(words) - max(position, previous))
    length = 0
    while length < most and words[position + length] == words[previous + length]:
        length += 1
    return length
