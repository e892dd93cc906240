"""The translations of the dev set that all rounds of tuning have seen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from metrics.jit import kernel
from metrics.metric import Metric
from systems.arrays import Doubles, Floats, Ints, Longs

Objective = Callable[[Doubles], Doubles]
"""From summed statistics to a score, of which more is better. It takes leading axes too."""


def objective_of(metric: Metric) -> Objective:
    sign = 1 if metric.higher_is_better else -1
    return lambda totals: sign * np.asarray(metric.score(totals))


class Pool(NamedTuple):
    """Sorted by segment. Every segment has at least one hypothesis."""

    segment: Ints
    features: Floats
    statistics: Floats

    @property
    def bounds(self) -> Longs:
        return np.flatnonzero(np.diff(self.segment, prepend=-1, append=-1))

    def best(self, weights: Doubles) -> Longs:
        """Each segment's hypothesis under these weights."""
        return _greatest(self.features @ weights.astype(np.float32), self.bounds)

    def totals(self, weights: Doubles) -> Doubles:
        return np.asarray(self.statistics[self.best(weights)].sum(axis=0, dtype=np.float64))


def fingerprints(segment: Ints, features: Floats) -> Longs:
    """Equal for hypotheses of one segment whose features agree to a thousandth."""
    primes = np.random.default_rng(0).integers(1, 2**62, features.shape[1])
    return np.rint(features * 1000).astype(np.int64) @ primes + segment


def merge(old: Pool | None, new: Pool) -> Pool:
    if old is None:
        return new
    order = np.argsort(np.append(old.segment, new.segment), kind="stable")
    return Pool._make(np.concatenate(pair)[order] for pair in zip(old, new, strict=True))


@kernel
def _greatest(scores: Floats, bounds: Longs) -> Longs:
    best = np.empty(len(bounds) - 1, np.int64)
    for segment in range(len(best)):
        best[segment] = bounds[segment]
        for index in range(bounds[segment], bounds[segment + 1]):
            if scores[index] > scores[best[segment]]:
                best[segment] = index
    return best
