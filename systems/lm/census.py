"""The counts of a whole corpus, pruned to so many n-grams and spilt to disk if need be."""

from collections.abc import Iterator
from typing import IO

import numpy as np

from systems.arrays import Ints, Longs
from systems.lm.counts import Counts, Shard, prune

_COUNT_CLASSES = 256
"""Counts of counts are kept up to here, and so no n-gram that was seen so often is pruned."""


class Census:
    """Takes each shard once. What the shards so far prove too rare is dropped before it is kept."""

    def __init__(self, order: int, vocabulary: int, room: int, spill: IO[bytes]):
        self._order, self._room, self._spill, self._shards = order, room - vocabulary, spill, 0
        self.unigrams = np.zeros(vocabulary, np.int64)
        """The adjusted count of each word."""
        self.continued = np.zeros(vocabulary, np.int64)
        """As in `Counts`, for each word."""
        self._raw = np.zeros((order - 1, _COUNT_CLASSES), np.int64)
        self._adjusted = np.zeros_like(self._raw)

    def add(self, shard: Shard) -> None:
        bigrams, levels = shard[0], shard[: self._order - 1]
        np.add.at(self.unigrams, bigrams.word, 1 if levels else bigrams.raw)
        np.add.at(self.continued, bigrams.context, bigrams.adjusted.astype(np.int64))
        for level, counts in enumerate(levels):
            self._raw[level] += _counts_of(counts.raw)
            self._adjusted[level] += _counts_of(counts.adjusted)
        for counts in prune(levels, self.least_counts[1:]):
            np.save(self._spill, np.array(counts))
        self._shards += 1

    def __iter__(self) -> Iterator[Shard]:
        """The shards again, with the n-grams that have room."""
        self._spill.seek(0)
        least_counts = self.least_counts[1:]
        for _ in range(self._shards):
            yield prune([Counts(*np.load(self._spill)) for _ in least_counts], least_counts)

    @property
    def counts_of_counts(self) -> list[Longs]:
        """For each order from 1, how many n-grams have each adjusted count, pruned or not."""
        return [_counts_of(self.unigrams), *self._adjusted]

    @property
    def least_counts(self) -> list[int]:
        """For each order from 1. They rise in turn, from the highest down, until all has room."""
        at_least, least = self._at_least(), np.ones(self._order - 1, np.int64)
        for threshold in range(2, _COUNT_CLASSES):
            for level in reversed(range(len(least))):
                if np.take_along_axis(at_least, least[:, None], 1).sum() <= self._room:
                    return [1, *least.tolist()]
                least[level] = threshold
        return [1, *least.tolist()]

    @property
    def sizes(self) -> list[int]:
        """How many n-grams of each order from 1 are kept."""
        kept = zip(self._at_least(), self.least_counts[1:], strict=True)
        return [len(self.unigrams), *(int(row[least]) for row, least in kept)]

    def _at_least(self) -> Longs:
        return np.cumsum(self._raw[:, ::-1], axis=1)[:, ::-1]


def _counts_of(counts: Ints | Longs) -> Longs:
    return np.bincount(np.minimum(counts, _COUNT_CLASSES - 1), minlength=_COUNT_CLASSES)
