"""The translations of the dev set that all rounds of tuning have seen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from metrics.metric import Metric
from systems.arrays import Doubles, Floats, Ints, Longs

Objective = Callable[[Doubles], Doubles]
"""From summed statistics to a score, of which more is better. It takes leading axes too."""


def objective_of(metric: Metric) -> Objective:
    return lambda totals: metric.sign * np.asarray(metric.score(totals))


class Pool(NamedTuple):
    """Sorted by segment. Every segment has at least one hypothesis."""

    segment: Ints
    features: Floats
    statistics: Floats

    @property
    def bounds(self) -> Longs:
        return bounds_of(self.segment)

    def totals(self, weights: Doubles) -> Doubles:
        """The summed statistics of the hypotheses that these weights choose."""
        chosen = choose(self.segment, self.features, weights)
        return np.asarray(self.statistics[chosen].sum(axis=0, dtype=np.float64))


def bounds_of(segment: Ints) -> Longs:
    """Where the hypotheses of each segment start, and where the last ones end."""
    return np.flatnonzero(np.diff(segment, prepend=-1, append=-1))


def choose(segment: Ints, features: Floats, weights: Doubles) -> Longs:
    """Each segment's best hypothesis under these weights; of equals, the first."""
    scores = features @ weights.astype(np.float32)
    return np.lexsort((-scores, segment))[bounds_of(segment)[:-1]]


def fingerprints(segment: Ints, features: Floats) -> Longs:
    """Equal for hypotheses of one segment whose features agree to a thousandth."""
    primes = np.random.default_rng(0).integers(1, 2**62, features.shape[1])
    return np.rint(features * 1000).astype(np.int64) @ primes + segment


def merge(old: Pool | None, new: Pool) -> Pool:
    if old is None:
        return new
    order = np.argsort(np.append(old.segment, new.segment), kind="stable")
    return Pool._make(np.concatenate(pair)[order] for pair in zip(old, new, strict=True))
