"""Scoring lists of strings."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from metrics.errors import MetricError, TooLongError
from metrics.languages import mostly_chinese
from metrics.metric import Metric, Result
from metrics.protocols import Protocol, Tokenizer
from metrics.references import Batch, References
from metrics.sentences import Floats, Sentences, Vocabulary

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
        self._groups = [_Group(segments, *reader) for reader in readers.items()]
        self._size = len(segments)
        self._threads = threads or os.cpu_count() or 1

    def score(self, hypotheses: Sequence[str]) -> Scores:
        """The results of one system, whose output has a string for each segment."""
        if isinstance(hypotheses, str):
            raise MetricError(
                "the hypotheses are one string; give a list with one for each segment"
            )
        if len(hypotheses) != self._size:
            raise MetricError(
                f"there are {len(hypotheses)} hypotheses and references for {self._size} segments; "
                "give one hypothesis and one list of references for each segment"
            )
        outcomes: dict[str, Floats | TooLongError] = {}
        for group in self._groups:
            outcomes |= group.collect(hypotheses, self._threads)
        scores = Scores()
        for name, metric in self.metrics.items():
            if isinstance(outcome := outcomes[name], TooLongError):
                scores.refused[name] = outcome
            else:
                scores[name] = Result(metric, outcome)
        return scores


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


class _Group:
    """The metrics that read the same tokens, and the references in those tokens."""

    def __init__(self, segments: list[list[str]], tokenizer: Tokenizer, metrics: list[Metric]):
        self._tokenizer = tokenizer
        self._metrics = metrics
        self._vocabulary = Vocabulary()
        encoded = (map(self._encode, texts) for texts in segments)
        self._references = References(encoded, self._vocabulary.tokens)

    def collect(self, texts: Sequence[str], threads: int) -> dict[str, Floats | TooLongError]:
        hypotheses = Sentences.of(map(self._encode, texts))
        segments = np.arange(len(texts))
        refused: dict[str, TooLongError] = {}
        for metric in self._metrics:
            try:
                metric.check_lengths(self._references, hypotheses, segments)
            except TooLongError as error:
                refused[metric.name] = error
        with ThreadPoolExecutor(threads) as pool:
            batches = self._references.batches(hypotheses, segments)
            parts = list(pool.map(partial(self._measure, refused), batches))
        names = [metric.name for metric in self._metrics if metric.name not in refused]
        return {name: np.concatenate([part[name] for part in parts]) for name in names} | refused

    def _measure(self, refused: dict[str, TooLongError], batch: Batch) -> dict[str, Floats]:
        statistics = {}
        for metric in self._metrics:
            try:
                if metric.name not in refused:
                    statistics[metric.name] = metric.statistics(batch)
            except TooLongError as error:
                refused[metric.name] = error
        return statistics

    def _encode(self, text: str) -> list[int]:
        return self._vocabulary.encode(self._tokenizer(text))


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
