"""Which differences between systems are more than chance."""

from itertools import permutations
from typing import NamedTuple

from campaign.scoring.scoreboard import Scoreboard
from metrics.significance import (
    Interval,
    SignTest,
    approximate_randomisation,
    intervals,
    paired_bootstrap,
    sign_test,
)
from sgm import InputError

Key = tuple[str, str]


class Draws(NamedTuple):
    """How many bootstrap samples and randomisation trials are drawn, and from which seed."""

    samples: int
    trials: int
    seed: int


class Comparison(NamedTuple):
    """Intervals, and p-values against the baseline, by system and metric.

    Sign tests are on the ranking metric, by system and other system.
    """

    baseline: str
    draws: Draws
    intervals: dict[Key, Interval]
    bootstrap: dict[Key, float]
    randomisation: dict[Key, float]
    sign_tests: dict[Key, SignTest]


def compare(board: Scoreboard, baseline: str | None, draws: Draws) -> Comparison:
    """Test every system against `baseline`, which by default is the first."""
    baseline = baseline or next(iter(board.results))
    if baseline not in board.results:
        names = ", ".join(map(repr, board.results))
        raise InputError(f"no system is called {baseline!r}; give --baseline one of {names}")
    results = {
        (system, metric): result
        for system, scores in board.results.items()
        for metric, result in scores.items()
    }
    keys = [key for key in results if key[0] != baseline and (baseline, key[1]) in results]
    pairs = [(results[system, metric], results[baseline, metric]) for system, metric in keys]
    ranked = {key[0]: result for key, result in results.items() if key[1] == board.ranking_metric}
    bounds = intervals(list(results.values()), draws.samples, draws.seed)
    return Comparison(
        baseline,
        draws,
        dict(zip(results, bounds, strict=True)),
        dict(zip(keys, paired_bootstrap(pairs, draws.samples, draws.seed), strict=True)),
        dict(zip(keys, approximate_randomisation(pairs, draws.trials, draws.seed), strict=True)),
        {
            (one, other): sign_test(ranked[one], ranked[other])
            for one, other in permutations(ranked, 2)
        },
    )
