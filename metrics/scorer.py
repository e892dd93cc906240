"""Scoring lists of strings."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from metrics.errors import MetricError, TooLongError
from metrics.group import MetricGroup, Outcome
from metrics.languages import mostly_chinese
from metrics.metric import Metric, Result
from metrics.protocols import Protocol

SegmentReferences = str | Sequence[str | None]
"""One segment's reference, or its several. Those that are None or blank do not count."""


class Scores(dict[str, Result]):
    """A system's results by metric. `refused` has the error for each metric that is missing."""

    def __init__(self) -> None:
        self.refused: dict[str, TooLongError] = {}

    def __missing__(self, name: str) -> Result:
        raise self.refused.get(name, KeyError(name))


class Scorer:
    """Prepares references once, and scores any number of systems against them.

    `references` has an entry for each segment. `metrics` are names, or metrics of your own; by
    default, the protocol's columns. `threads` defaults to the number of cores.
    """

    def __init__(
        self,
        references: Sequence[SegmentReferences],
        protocol: Protocol | None = None,
        metrics: Iterable[str | Metric] = (),
        threads: int | None = None,
    ):
        self.protocol = protocol = protocol or Protocol()
        segments = _present(references)
        if protocol.language is None and mostly_chinese(text for each in segments for text in each):
            raise MetricError("the references are mostly Chinese; give their language, zh")
        chosen = (
            protocol.metric(metric) if isinstance(metric, str) else metric
            for metric in list(metrics) or protocol.columns
        )
        self.metrics = {metric.name: metric for metric in chosen}
        counts = {len(texts) for texts in segments}
        self.signatures = {
            name: protocol.signature(metric, max(counts) if len(counts) == 1 else "var")
            for name, metric in self.metrics.items()
        }
        readers = defaultdict(list)
        for metric in self.metrics.values():
            readers[protocol.tokenizer(metric.tokens)].append(metric)
        self._groups = [MetricGroup(segments, *reader) for reader in readers.items()]
        self._size = len(segments)
        self._threads = threads or os.cpu_count() or 1

    def score(self, hypotheses: Sequence[str]) -> Scores:
        """The results of one system, whose output has a string for each segment."""
        return self.score_all([hypotheses])[0]

    def score_all(self, systems: Sequence[Sequence[str]]) -> list[Scores]:
        """The results of several systems. An output that some of them share is scored once."""
        for hypotheses in systems:
            self._check(hypotheses)
        distinct: dict[tuple[int, str], int] = {}
        rows = np.empty((len(systems), self._size), np.int64)
        for segment, outputs in enumerate(zip(*systems, strict=True)):
            rows[:, segment] = [
                distinct.setdefault((segment, text), len(distinct)) for text in outputs
            ]
        segments = np.array([segment for segment, _ in distinct], np.int64)
        texts = [text for _, text in distinct]
        outcomes: dict[str, list[Outcome]] = {}
        for group in self._groups:
            outcomes |= group.collect(texts, segments, list(rows), self._threads)
        all_scores = [Scores() for _ in systems]
        for name, metric in self.metrics.items():
            for scores, outcome in zip(all_scores, outcomes[name], strict=True):
                if isinstance(outcome, TooLongError):
                    scores.refused[name] = outcome
                else:
                    scores[name] = Result(metric, outcome)
        return all_scores

    def _check(self, hypotheses: Sequence[str]) -> None:
        if isinstance(hypotheses, str):
            raise MetricError("the hypotheses are one string; give a list, one for each segment")
        if len(hypotheses) != self._size:
            raise MetricError(
                f"there are {len(hypotheses)} hypotheses and references for {self._size} segments; "
                "give one hypothesis and one list of references for each segment"
            )


def score(
    hypotheses: Sequence[str],
    references: Sequence[SegmentReferences],
    language: str | None = None,
    metrics: Iterable[str | Metric] = (),
    protocol: str = "cwmt",
    cased: bool | None = None,
) -> dict[str, float]:
    """The scores of one system. Raises `MetricError` if a metric refuses a segment's length."""
    scorer = Scorer(references, Protocol(protocol, language, cased), metrics)
    scores = scorer.score(hypotheses)
    return {name: scores[name].score for name in scorer.metrics}


def _present(references: Sequence[SegmentReferences]) -> list[list[str]]:
    """For each segment, the references that are not blank."""
    if isinstance(references, str):
        raise MetricError(
            "the references are one string; give a list with an entry for each segment"
        )
    listed = ([entry] if isinstance(entry, str) else entry for entry in references)
    segments = [[text for text in texts if text and text.strip()] for texts in listed]
    if not any(segments):
        raise MetricError("the references are all empty, so there is nothing to score against")
    return segments
