"""The loop of tuning: decode the dev set, add to the pool, and choose weights on the pool."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Doubles, Flags, Floats, Ints, Longs
from systems.threads import Progress, silent
from systems.tuning.mert import line_search, mert
from systems.tuning.pool import Objective, Pool, fingerprints, merge
from systems.tuning.risk import minimize_risk

_REACH, _DECAY = 0.4, 0.8
_JITTER = 0.1
"""How far a seed moves each starting weight, as a share of it."""


class Hypotheses(NamedTuple):
    """What one decoding of the dev set gave, sorted by segment and best first."""

    segment: Ints
    features: Floats
    statistics_of: Callable[[Longs], Floats]
    """The metric's statistics of the hypotheses with these indices."""


class Problem(NamedTuple):
    decode: Callable[[Doubles], Hypotheses]
    objective: Objective
    tunable: Flags
    """The features whose weights may move. The others must have weight 0."""
    length: int
    """The feature that counts words."""


def tune(
    problem: Problem,
    weights: Doubles,
    method: Literal["risk", "mert"],
    rounds: int,
    seed: int,
    progress: Progress = silent,
) -> tuple[Doubles, list[Doubles]]:
    """The tuned weights, and the summed statistics of each round's best translations."""
    random = np.random.default_rng(seed)
    weights = weights * (1 + _JITTER * random.standard_normal(len(weights)))
    pool, seen, curve = None, np.empty(0, np.int64), []
    for done in range(rounds):
        segment, features, statistics_of = problem.decode(weights)
        if not features[:, problem.length].any():
            raise InputError(
                "every translation of the dev set is empty, so there is nothing to tune; "
                "check that the dev set and the corpora are in the task's languages"
            )
        best = np.flatnonzero(np.diff(segment, prepend=-1))
        curve.append(statistics_of(best).sum(axis=0, dtype=np.float64))
        features = features[:, problem.tunable]
        keys = fingerprints(segment, features)
        new = np.flatnonzero(~np.isin(keys, seen))
        if len(new) == 0:
            break
        seen = np.append(seen, keys[new])
        pool = merge(pool, Pool(segment[new], features[new], statistics_of(new)))
        reach = _REACH * _DECAY**done
        weights[problem.tunable] = _optimize(
            problem, pool, weights[problem.tunable], method, reach, random
        )
        progress(done + 1, rounds)
    return weights, curve


def _optimize(
    problem: Problem,
    pool: Pool,
    weights: Doubles,
    method: str,
    reach: float,
    random: np.random.Generator,
) -> Doubles:
    if method == "mert":
        found = mert(pool, problem.objective, weights, random)
        return found * np.linalg.norm(weights) / np.linalg.norm(found)
    weights = minimize_risk(pool, problem.objective, weights, reach)
    # The best translations are not as long as the expected ones, so their length is set exactly.
    length = (np.arange(len(problem.tunable)) == problem.length)[problem.tunable]
    return line_search(pool, problem.objective, weights, 1.0 * length) if length.any() else weights
