"""References that are prepared once, and batches of hypotheses set against them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from threading import RLock
from typing import Any, TypeVar, cast

import numpy as np

from metrics.ngrams import ByOrder, Matches, build_trie, match
from metrics.sentences import Floats, Integers, Sentences, offsets_of, owners_of, ranges

Prepared = TypeVar("Prepared")

_BATCH_WORDS = 120_000


class References:
    """The references of a test set, as word ids: any number for each segment.

    An empty reference is no reference. A segment that has none is scored against one empty one.
    `vocabulary` spells the ids of references and hypotheses. METEOR needs it.
    """

    def __init__(self, segments: Iterable[Iterable[Sequence[int]]], vocabulary: Sequence[str] = ()):
        kept = [[words for words in segment if len(words)] or [()] for segment in segments]
        self.vocabulary = vocabulary
        self.sentences = Sentences.of(words for segment in kept for words in segment)
        self.counts: Integers = np.fromiter(map(len, kept), np.int64)
        self.firsts = offsets_of(self.counts)[:-1]
        self.lengths = self.sentences.lengths()
        self.shortest: Integers = np.minimum.reduceat(self.lengths, self.firsts)
        self.longest: Integers = np.maximum.reduceat(self.lengths, self.firsts)
        self.mean_length: Floats = np.add.reduceat(self.lengths, self.firsts) / self.counts
        self.by_segment = build_trie(self.sentences, owners_of(self.counts))
        self.by_reference = build_trie(self.sentences, np.arange(len(self.lengths)))
        self._prepared: dict[Hashable, Any] = {}
        self._lock = RLock()

    def once(self, prepare: Callable[..., Prepared], *settings: Hashable) -> Prepared:
        """`prepare(self, *settings)`, which is computed only the first time."""
        with self._lock:
            if (prepare, settings) not in self._prepared:
                self._prepared[prepare, settings] = prepare(self, *settings)
            return cast(Prepared, self._prepared[prepare, settings])

    def batches(self, hypotheses: Sentences, segments: Integers) -> Iterator["Batch"]:
        """The hypotheses in order, cut so that a batch's arrays stay small."""
        work = np.cumsum((hypotheses.lengths() + self.longest[segments]) * self.counts[segments])
        if len(work) < 2 or work[-1] < _BATCH_WORDS:
            yield Batch(self, hypotheses, segments)
            return
        cuts = np.flatnonzero(np.diff(work // _BATCH_WORDS)) + 1
        for rows in np.split(np.arange(len(segments)), cuts):
            yield Batch(self, hypotheses.take(rows), segments[rows])


class Batch:
    """Hypotheses, each for one segment of the references. Metrics share what it computes."""

    def __init__(self, references: References, hypotheses: Sentences, segments: Integers):
        self.references = references
        self.hypotheses = hypotheses
        self.segments = segments
        self.lengths = hypotheses.lengths()
        self.mean_reference_length: Floats = references.mean_length[segments]
        self.matches = match(references.by_segment, hypotheses, segments)

    @cached_property
    def pairs(self) -> "Pairs":
        return Pairs(self.references, self.hypotheses, self.segments)


class Pairs:
    """Each hypothesis of a batch with each of its references in turn."""

    def __init__(self, references: References, hypotheses: Sentences, segments: Integers):
        counts = references.counts[segments]
        self._source = references, hypotheses
        self.firsts = offsets_of(counts)[:-1]
        self.hypothesis = owners_of(counts)
        self.reference = ranges(references.firsts[segments], counts)
        self.hypothesis_lengths = hypotheses.lengths()[self.hypothesis]
        self.reference_lengths = references.lengths[self.reference]

    @cached_property
    def hypotheses(self) -> Sentences:
        return self._source[1].take(self.hypothesis)

    @cached_property
    def references(self) -> Sentences:
        return self._source[0].sentences.take(self.reference)

    @cached_property
    def matches(self) -> ByOrder[Matches]:
        return match(self._source[0].by_reference, self.hypotheses, self.reference)

    @cached_property
    def vocabulary_size(self) -> int:
        """One more than the highest word id on either side."""
        return 1 + int(
            max(side.words.max(initial=-1) for side in (self.hypotheses, self.references))
        )

    def best(self, *costs: Integers | Floats) -> Integers:
        """For each hypothesis, its cheapest pair. Later costs settle ties; then the first wins."""
        return np.lexsort((*reversed(costs), self.hypothesis))[self.firsts]
