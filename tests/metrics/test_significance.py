from itertools import product

import numpy as np
import pytest

from metrics import MetricError, Protocol, Result, Scorer
from metrics.significance import approximate_randomisation, intervals, paired_bootstrap, sign_test

TER = Protocol().metric("TER")


def ter(edits):
    """A result on segments of ten words."""
    return Result(TER, np.column_stack((edits, np.full(len(edits), 10.0))))


def test_a_copy_is_no_different_under_any_metric():
    scorer = Scorer(["a b c d e", "f g h i j k", "l m n o"])
    output = ["a b c d x", "g f h i j k", "l m"]
    pairs = list(zip(scorer.score(output).values(), scorer.score(output).values(), strict=True))
    assert set(paired_bootstrap(pairs) + approximate_randomisation(pairs)) == {1}
    assert {sign_test(*pair) for pair in pairs} == {(0, 0, 3, 0, 1)}


def test_the_interval_of_a_mean_is_the_textbook_one():
    edits = np.random.default_rng(0).integers(0, 11, 400)
    margin = 1.96 * edits.std() / 10 / 20
    ((low, high),) = intervals([ter(edits)], samples=5000)
    assert (ter(edits).score - low, high - ter(edits).score) == pytest.approx(
        (margin, margin), rel=0.06
    )


def test_randomisation_approaches_the_exact_test():
    first, second = np.array([1, 2, 0, 4, 3, 1, 5, 2]), np.array([3, 2, 1, 6, 2, 4, 6, 2])
    sums = [abs((first - second) @ signs) for signs in product((1, -1), repeat=8)]
    exact = np.mean(np.array(sums) >= abs((first - second).sum()))
    assert approximate_randomisation([(ter(first), ter(second))]) == pytest.approx(
        [exact], abs=0.01
    )


@pytest.mark.parametrize("test", [paired_bootstrap, approximate_randomisation])
def test_chance_is_called_significant_about_one_time_in_twenty(test):
    edits = np.random.default_rng(1).integers(0, 11, (400, 2, 100))
    p_values = np.array(test([(ter(first), ter(second)) for first, second in edits], 500))
    assert 0.025 < np.mean(p_values < 0.05) < 0.08
    assert test([(ter(edits[0, 0]), ter(edits[0, 1] + 5))], 999) == [0.001]


def test_figures_depend_on_the_seed_and_not_on_the_company():
    first, second = (ter(edits) for edits in np.random.default_rng(2).integers(0, 11, (2, 50)))
    assert intervals([first, second])[1] == pytest.approx(intervals([second])[0])
    assert intervals([first], seed=1) != intervals([first], seed=2)


def test_the_sign_test_knows_that_fewer_edits_are_better():
    first, second = ter([0] * 9 + [5, 3, 3]), ter([1] * 9 + [4, 3, 3])
    assert sign_test(first, second) == pytest.approx((9, 1, 2, 8 / 10**0.5, 22 / 1024))
    assert sign_test(second, first)[:3] == (1, 9, 2)


def test_results_of_different_sets_are_refused():
    with pytest.raises(MetricError, match="same segments"):
        sign_test(ter([1]), ter([1, 2]))
    with pytest.raises(MetricError, match="same segments"):
        paired_bootstrap([(ter([1]), ter([1, 2]))])
