"""Collecting the statistics of all the metrics that read the same tokens."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, islice

import numpy as np

from metrics.errors import TooLongError
from metrics.metric import Metric
from metrics.protocols import Tokenizer
from metrics.references import Batch, References
from metrics.sentences import Floats, Integers, Sentences, Vocabulary

Outcome = Floats | TooLongError


class MetricGroup:
    """Metrics, their tokenizer, and the references in its tokens."""

    def __init__(self, references: list[list[str]], tokenizer: Tokenizer, metrics: list[Metric]):
        self._tokenizer = tokenizer
        self._metrics = metrics
        self._vocabulary = Vocabulary()
        self._word_ids = cache(self._ids)
        encoded = (map(self._encode, texts) for texts in references)
        self._references = References(encoded, self._vocabulary.tokens)

    def collect(
        self, texts: Sequence[str], segments: Integers, systems: list[Integers], threads: int
    ) -> dict[str, list[Outcome]]:
        """For each metric, an outcome for each system, which is given by its rows of `texts`."""
        hypotheses = Sentences.of(map(self._encode, texts))
        together = self._measure(self._metrics, hypotheses, segments, threads)
        outcomes: dict[str, list[Outcome]] = {}
        for metric in self._metrics:
            outcome = together[metric.name]
            if not isinstance(outcome, TooLongError):
                outcomes[metric.name] = [outcome[rows] for rows in systems]
            elif len(systems) == 1:
                outcomes[metric.name] = [outcome]
            else:  # perhaps only one system is at fault
                apart = ((hypotheses.take(rows), segments[rows]) for rows in systems)
                outcomes[metric.name] = [
                    self._measure([metric], *own, threads)[metric.name] for own in apart
                ]
        return outcomes

    def _measure(
        self, metrics: list[Metric], hypotheses: Sentences, segments: Integers, threads: int
    ) -> dict[str, Outcome]:
        refused: dict[str, Outcome] = {}
        for metric in metrics:
            try:
                metric.check_lengths(self._references, hypotheses, segments)
            except TooLongError as error:
                refused[metric.name] = error

        def measure(batch: Batch) -> dict[str, Floats]:
            statistics = {}
            for metric in metrics:
                try:
                    if metric.name not in refused:
                        statistics[metric.name] = metric.statistics(batch)
                except TooLongError as error:
                    refused[metric.name] = error
            return statistics

        parts = _in_threads(measure, self._references.batches(hypotheses, segments), threads)
        names = [metric.name for metric in metrics if metric.name not in refused]
        return {name: np.concatenate([part[name] for part in parts]) for name in names} | refused

    def _encode(self, text: str) -> Sequence[int]:
        text = self._tokenizer.rewrite(text)
        if self._tokenizer.by_word:
            return array("i", b"".join(map(self._word_ids, text.split(" "))))
        return array("i", self._ids(text))

    def _ids(self, text: str) -> bytes:
        """The ids of the tokens of a text, packed, since bytes are quick to join."""
        return array("i", self._vocabulary.encode(self._tokenizer.split(text))).tobytes()


def _in_threads(
    measure: Callable[[Batch], dict[str, Floats]], batches: Iterator[Batch], threads: int
) -> list[dict[str, Floats]]:
    """A lone batch gets no thread, which would cost more than scoring a sentence."""
    first = list(islice(batches, 2))
    if len(first) == 1 or threads == 1:
        return list(map(measure, chain(first, batches)))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(measure, chain(first, batches)))
