"""What a metric is: statistics for each segment, and a score of their sum."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from metrics.errors import TooLongError
from metrics.references import Batch, References
from metrics.sentences import Floats, Integers, Numbers, Sentences

if TYPE_CHECKING:
    from metrics.protocols import Protocol

Tokens = Literal["words", "aligned", "characters"]
"""Which of a protocol's tokenizers a metric reads. TER and METEOR have their own: `aligned`."""


class Metric(ABC):
    """A metric defines `name`, `statistics` and `score`. It holds settings only."""

    name: str
    forms: ClassVar[tuple[str, ...]] = ()
    """In place of a fixed name: upper-case names in which `n` stands for an order."""
    higher_is_better = True
    tokens: Tokens = "words"
    longest_segment: int | None = None
    """The most tokens that a hypothesis or reference may have."""
    compiled = False
    """Whether `statistics` calls a kernel, which is compiled on first use."""

    @classmethod
    def under(cls, protocol: "Protocol", form: str, order: int | None) -> Self:
        """The metric that a user means by one of its names. `order` is the `n`, if it was given."""
        return cls()

    @abstractmethod
    def statistics(self, batch: Batch) -> Floats:
        """A row for each hypothesis. Rows add up to the statistics of a corpus."""

    @abstractmethod
    def score(self, totals: Floats) -> Floats:
        """The score of summed statistics, which lie along the last axis."""

    def segment_score(self, statistics: Floats) -> Floats:
        """The scores of single segments."""
        return self.score(statistics)

    @property
    def sign(self) -> int:
        """A score times this is the higher the better."""
        return 1 if self.higher_is_better else -1

    @property
    def better(self) -> Literal["higher", "lower"]:
        return "higher" if self.higher_is_better else "lower"

    @property
    def variant(self) -> dict[str, str]:
        """The settings that a signature must name."""
        return {}

    def check_lengths(
        self, references: References, hypotheses: Sentences, segments: Integers
    ) -> None:
        """Refuse if a hypothesis, or a reference of its segment, is longer than the limit."""
        if self.longest_segment is None:
            return
        lengths = np.maximum(hypotheses.lengths(), references.longest[segments])
        if lengths.max(initial=0) > self.longest_segment:
            excess = f"{lengths.max():,} tokens, and the limit is {self.longest_segment:,}"
            raise TooLongError(self.name, int(segments[lengths.argmax()]), excess)

    def collect(
        self, references: References, words: ArrayLike, offsets: ArrayLike, segments: ArrayLike
    ) -> Floats:
        """The statistics of any number of hypotheses for each segment, given as word ids.

        Hypothesis `i` is `words[offsets[i]:offsets[i + 1]]`, and translates `segments[i]`.
        """
        hypotheses = Sentences(np.asarray(words, np.int32), np.asarray(offsets, np.int64))
        segments = np.asarray(segments, np.int64)
        self.check_lengths(references, hypotheses, segments)
        return np.concatenate(list(map(self.statistics, references.batches(hypotheses, segments))))


@dataclass(frozen=True, eq=False)
class Result:
    """One system's statistics under one metric, a row for each segment."""

    metric: Metric
    statistics: Floats

    @property
    def score(self) -> float:
        return float(self.metric.score(self.statistics.sum(axis=0)))

    @property
    def segment_scores(self) -> Floats:
        return self.metric.segment_score(self.statistics)

    def of(self, segments: Sequence[int] | Integers) -> "Result":
        """The result on some of the segments, such as those of one document."""
        return Result(self.metric, self.statistics[np.asarray(segments, np.int64)])


def columns(*parts: Numbers) -> Floats:
    """Statistics from their columns."""
    return np.column_stack(parts).astype(np.float64, copy=False)


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """The quotient, or 0 where the denominator is 0."""
    quotient = np.zeros(np.broadcast(numerator, denominator).shape)
    np.divide(numerator, denominator, out=quotient, where=np.not_equal(denominator, 0))
    return quotient
