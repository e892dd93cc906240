"""The loop of tuning: decode the dev set, add to the pool, and choose weights on the pool."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Doubles, Flags, Floats, Ints, Longs
from systems.threads import Progress, silent
from systems.tuning.mert import line_search, mert
from systems.tuning.pool import Objective, Pool, bounds_of, fingerprints, merge
from systems.tuning.risk import minimize_risk

_REACH, _DECAY = 0.4, 0.8
"""How far minimum risk training may go in the first round, and how that shrinks with each."""
_JITTER = 0.1
"""How far a seed moves each starting weight, as a share of it."""

Method = Literal["risk", "mert"]


class Hypotheses(NamedTuple):
    """What one decoding of the dev set gave, sorted by segment and best first."""

    segment: Ints
    features: Floats
    statistics_of: Callable[[Longs], Floats]
    """The metric's statistics of the hypotheses with these indices."""


class Problem(NamedTuple):
    method: Method
    objective: Objective
    tunable: Flags
    """The features whose weights may move. The others must have weight 0."""
    length: int
    """The feature that counts words."""


def tune(
    problem: Problem,
    decode: Callable[[Doubles, int], Hypotheses],
    weights: Doubles,
    rounds: int,
    seed: int,
    progress: Progress = silent,
) -> tuple[Doubles, list[Doubles]]:
    """The tuned weights, and the summed statistics of each round's best translations.

    `decode` is given the weights, and the number of rounds that are done.
    """
    random = np.random.default_rng(seed)
    weights = weights * (1 + _JITTER * random.standard_normal(len(weights)))
    pool, seen, curve = None, np.empty(0, np.int64), []
    for done in range(rounds):
        segment, features, statistics_of = decode(weights, done)
        if not features[:, problem.length].any():
            raise InputError(
                "every translation of the dev set is empty, so there is nothing to tune; "
                "check that the dev set and the corpora are in the task's languages"
            )
        best = bounds_of(segment)[:-1]
        curve.append(statistics_of(best).sum(axis=0, dtype=np.float64))
        features = features[:, problem.tunable]
        keys = fingerprints(segment, features)
        new = np.flatnonzero(~np.isin(keys, seen))
        if len(new) == 0:
            break
        seen = np.append(seen, keys[new])
        pool = merge(pool, Pool(segment[new], features[new], statistics_of(new)))
        weights = _optimize(problem, pool, weights, _REACH * _DECAY**done, random)
        progress(done + 1, rounds)
    return weights, curve


def tune_ranking(problem: Problem, lists: Pool, weights: Doubles, seed: int) -> Doubles:
    """Weights that choose well from fixed lists."""
    random = np.random.default_rng(seed)
    pool = lists._replace(features=lists.features[:, problem.tunable])
    for reach in (_REACH, _REACH * _DECAY**2):
        weights = _optimize(problem, pool, weights, reach, random)
    return weights


def _optimize(
    problem: Problem, pool: Pool, weights: Doubles, reach: float, random: np.random.Generator
) -> Doubles:
    """The pool has the tunable features alone."""
    start, objective = weights[problem.tunable], problem.objective
    if problem.method == "mert":
        found = mert(pool, objective, start, random)
        found *= np.linalg.norm(start) / np.linalg.norm(found)
    else:
        found = minimize_risk(pool, objective, start, reach)
        # The best translations are not as long as the expected ones, so the length is set exactly.
        if problem.tunable[problem.length]:
            length = np.eye(len(weights))[problem.length, problem.tunable]
            found = line_search(pool, objective, found, length)
    result = np.zeros_like(weights)
    result[problem.tunable] = found
    return result
