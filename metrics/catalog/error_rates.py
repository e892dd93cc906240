"""mWER and mPER: word errors against the nearest reference, with and without regard to order."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from metrics.metric import Metric, columns, ratio
from metrics.references import Batch, Pairs
from metrics.sentences import Floats, Integers, Sentences


class ErrorRate(Metric):
    """Statistics: the errors, the hypothesis's length, and the nearest reference's.

    As in CWMT's scorer, errors are divided by the greater of the two summed lengths.
    """

    higher_is_better = False

    @staticmethod
    @abstractmethod
    def errors(pairs: Pairs) -> Integers: ...

    def statistics(self, batch: Batch) -> Floats:
        errors = self.errors(batch.pairs)
        nearest = batch.pairs.best(errors)
        return columns(errors[nearest], batch.lengths, batch.pairs.reference_lengths[nearest])

    def score(self, totals: Floats) -> Floats:
        return ratio(totals[..., 0], totals[..., 1:].max(axis=-1))


class WordErrorRate(ErrorRate):
    name = "mWER"
    longest_segment = 100_000

    @staticmethod
    def errors(pairs: Pairs) -> Integers:
        from rapidfuzz.distance.Levenshtein import distance

        distances = map(distance, _lists(pairs.hypotheses), _lists(pairs.references))
        return np.fromiter(distances, np.int64)


class PositionIndependentErrorRate(ErrorRate):
    name = "mPER"

    @staticmethod
    def errors(pairs: Pairs) -> Integers:
        words = pairs.matches[1]
        longer = np.maximum(pairs.hypothesis_lengths, pairs.reference_lengths)
        return longer - words.sum(words.clipped).astype(np.int64)


def _lists(sentences: Sentences) -> Iterator[list[int]]:
    words = sentences.words.tolist()
    return (words[start:end] for start, end in pairwise(sentences.offsets.tolist()))
