"""Confidence intervals and paired tests, from the statistics of segments.

Each function takes many results of one test set, of any systems and metrics, and applies the same
random draws to all. A figure depends on the seed, and not on what else is in the list.
"""

from collections.abc import Callable, Iterator, Sequence
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from metrics.errors import MetricError
from metrics.metric import Result
from metrics.sentences import Floats

SAMPLES = 1_000
TRIALS = 10_000
SEED = 12_345
LEVEL = 0.05
STRICT_LEVEL = 0.01
"""A difference is marked if its p-value is below these."""

_NOISE = 1e-12  # differences below this come from the order of floating-point sums
_DRAWS_AT_ONCE = 2_000_000

Pair = tuple[Result, Result]


class Interval(NamedTuple):
    low: float
    high: float


class SignTest(NamedTuple):
    """The segments on which the first system is better, worse and equal; `p` is two-sided."""

    better: int
    worse: int
    equal: int
    z: float
    p: float


def intervals(
    results: Sequence[Result], samples: int = SAMPLES, seed: int = SEED
) -> list[Interval]:
    """The 95% percentile interval of each score, by bootstrap over segments (Koehn 2004)."""
    return [
        Interval(*np.percentile(scores, [2.5, 97.5]).tolist())
        for scores in _resample(results, samples, seed)
    ]


def paired_bootstrap(
    pairs: Sequence[Pair], samples: int = SAMPLES, seed: int = SEED
) -> list[float]:
    """Two-sided p-values: how often resampling moves a difference by as much as its own size."""
    results = list(dict.fromkeys(result for pair in pairs for result in pair))
    scores = dict(zip(results, _resample(results, samples, seed), strict=True))
    differences = (scores[first] - scores[second] for first, second in pairs)
    return [
        _p_value(difference - difference.mean(), pair)
        for difference, pair in zip(differences, pairs, strict=True)
    ]


def approximate_randomisation(
    pairs: Sequence[Pair], trials: int = TRIALS, seed: int = SEED
) -> list[float]:
    """Two-sided p-values, from swapping outputs at random (Riezler and Maxwell 2005)."""
    random = np.random.default_rng(seed)

    def swaps(rows: int, segments: int) -> Floats:
        return random.integers(2, size=(rows, segments), dtype=bool).astype(np.float64)

    moves = _weighted_sums([_change(*pair) for pair in pairs], swaps, trials)
    p_values = []
    for (first, second), moved in zip(pairs, moves, strict=True):
        # Rounding must not take a count that should be 0 below it.
        one = first.metric.score(np.maximum(first.statistics.sum(axis=0) + moved, 0))
        other = first.metric.score(np.maximum(second.statistics.sum(axis=0) - moved, 0))
        p_values.append(_p_value(one - other, (first, second)))
    return p_values


def sign_test(first: Result, second: Result) -> SignTest:
    """The sign test of Collins et al. (2005), with an exact binomial p-value.

    A segment is better if the corpus scores better with it than with the other system's. The rest
    of that corpus is the mean of the two systems, so that their order does not matter.
    """
    change = _change(first, second)
    both = first.statistics + second.statistics
    rest = (both.sum(axis=0) - both) / 2 + first.statistics
    gains = first.metric.sign * (first.metric.score(rest) - first.metric.score(rest + change))
    better, worse = int((gains > _NOISE).sum()), int((gains < -_NOISE).sum())
    unequal = better + worse
    tail = sum(
        exp(lgamma(unequal + 1) - lgamma(wins + 1) - lgamma(unequal - wins + 1) - unequal * log(2))
        for wins in range(min(better, worse) + 1)
    )
    z = (better - worse) / sqrt(unequal or 1)
    return SignTest(better, worse, len(gains) - unequal, z, min(1.0, 2 * tail))


def _change(first: Result, second: Result) -> Floats:
    if first.metric.name != second.metric.name or first.statistics.shape != second.statistics.shape:
        raise MetricError("a paired test needs results of one metric on the same segments")
    return second.statistics - first.statistics


def _resample(results: Sequence[Result], samples: int, seed: int) -> Iterator[Floats]:
    random = np.random.default_rng(seed)

    def draws(rows: int, segments: int) -> Floats:
        drawn = random.integers(segments, size=(rows, segments))
        return np.array([np.bincount(row, minlength=segments) for row in drawn], np.float64)

    totals = _weighted_sums([result.statistics for result in results], draws, samples)
    return (result.metric.score(sums) for result, sums in zip(results, totals, strict=True))


def _weighted_sums(
    tables: Sequence[Floats], weights: Callable[[int, int], Floats], rounds: int
) -> list[Floats]:
    """For each table, the sums of its rows under each round's random weights."""
    if not tables:
        return []
    if len({len(table) for table in tables}) > 1:
        raise MetricError("results that are resampled together must cover the same segments")
    stacked = np.hstack(tables)
    step = max(_DRAWS_AT_ONCE // len(stacked), 1)
    parts = [
        weights(min(step, rounds - done), len(stacked)) @ stacked for done in range(0, rounds, step)
    ]
    return np.hsplit(
        np.vstack(parts), np.cumsum([table.shape[1] for table in tables[:-1]], dtype=int)
    )


def _p_value(by_chance: Floats, pair: Pair) -> float:
    observed = abs(pair[0].score - pair[1].score)
    return (int(np.count_nonzero(abs(by_chance) >= observed - _NOISE)) + 1) / (len(by_chance) + 1)
