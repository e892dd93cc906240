"""Counting n-grams, a shard at a time, and leaving out the rare ones."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Ints, Longs
from systems.corpus import BOUNDARY, Corpus
from systems.resources import Resources
from systems.suffixes import PREVIOUS, WORDS, sort_suffixes


class Counts(NamedTuple):
    """The n-grams of one order in one shard, sorted."""

    word: Ints
    context: Ints
    """An index into the shard's n-grams of the order below. For a bigram, its first word."""
    raw: Ints
    adjusted: Ints
    """Kneser and Ney's count: how many different words precede the n-gram. The highest order, and
    n-grams that start with `<s>`, keep their raw counts."""
    continued: Ints
    """The sum of the adjusted counts of the n-grams whose context it is, pruned ones included."""


_WORD, _CONTEXT, _RAW, _ADJUSTED, _CONTINUED = range(len(Counts._fields))

Shard = list[Counts]
"""The orders from 2. Unigrams span the shards, and their counts follow from the bigrams'."""


def count_ngrams(corpus: Corpus, order: int, resources: Resources) -> Iterator[Shard]:
    """`order` is at least 2."""
    count = partial(_count_shard, len(corpus.vocabulary))
    return sort_suffixes(corpus.words[:-1], order, count, resources)


def prune(shard: Shard, least_counts: Sequence[int]) -> Shard:
    """The n-grams that were seen so often. `least_counts` start at bigrams, and never fall."""
    pruned, renumbered = [], None
    for counts, least in zip(shard, least_counts, strict=False):
        if least > 1:
            kept = counts.raw >= least
            counts = Counts(*(column.compress(kept) for column in counts))
            if renumbered is not None:
                counts = counts._replace(context=renumbered[counts.context])
            renumbered = np.cumsum(kept, dtype=np.int32) - 1
        pruned.append(counts)
    return pruned


def _count_shard(vocabulary: int, suffixes: Ints) -> Shard:
    levels = suffixes.shape[1] - WORDS - 1
    table = np.zeros((levels, len(Counts._fields), len(suffixes)), np.int32)
    sizes = np.zeros(levels, np.int64)
    _count(suffixes, table, sizes, np.zeros((vocabulary, levels), np.int32))
    return [Counts(*columns[:, :size]) for columns, size in zip(table, sizes, strict=True)]


@kernel
def _count(suffixes: Ints, table: Ints, sizes: Longs, preceded: Ints) -> None:
    """Fill `table[order - 2]` with the columns of `Counts`, and `sizes` with their lengths.

    `preceded[word, order - 2]` is one more than the last n-gram that the word was seen before.
    """
    for row in range(len(suffixes)):
        shared, context = _shared_words(suffixes, row), suffixes[row, WORDS]
        previous, starts_sentence = suffixes[row, PREVIOUS], context == BOUNDARY
        for level in range(len(table)):
            word = suffixes[row, WORDS + level + 1]
            if level + 2 > shared:
                table[level, _WORD, sizes[level]] = word
                table[level, _CONTEXT, sizes[level]] = context
                sizes[level] += 1
            ngram = sizes[level] - 1
            table[level, _RAW, ngram] += 1
            if level == len(table) - 1 or starts_sentence or preceded[previous, level] <= ngram:
                preceded[previous, level] = ngram + 1
                table[level, _ADJUSTED, ngram] += 1
                if level:
                    table[level - 1, _CONTINUED, context] += 1
            if word == BOUNDARY:
                break
            context = ngram


@inline
def _shared_words(suffixes: Ints, row: int) -> int:
    """How many words a suffix has in common with the one before."""
    column = WORDS
    while row and column < suffixes.shape[1] and suffixes[row, column] == suffixes[row - 1, column]:
        column += 1
    return column - WORDS
