from itertools import pairwise

import numpy as np
import pytest

from metrics import Protocol
from sgm import InputError
from systems.arrays import offsets_of
from systems.tuning.judge import Judge
from systems.tuning.mert import plateaus
from systems.tuning.pool import Pool
from systems.tuning.risk import minimize_risk
from systems.tuning.rounds import Hypotheses, Problem, tune

TRUTH = np.array([1.0, -2.0, 0.5, 0.0, 0.0])


def share(totals):
    return totals[..., 0] / totals[..., 1]


def random_pool(rng, segments=60, size=30):
    """The better a hypothesis scores under `TRUTH`, the better it is. Feature 3 never varies."""
    features = rng.standard_normal((segments * size, len(TRUTH))).astype(np.float32)
    features[:, 3] = 1
    statistics = np.column_stack([10 + features @ TRUTH, np.full(len(features), 20)])
    return Pool(np.arange(segments, dtype=np.int32).repeat(size), features, statistics.astype("f4"))


def tuned(pool, method, start, seed=0):
    def decode(weights, done):
        order = np.lexsort((-pool.features @ weights, pool.segment)).reshape(60, -1)[:, :10].ravel()
        segment, features, statistics = (column[order] for column in pool)
        return Hypotheses(segment, features, statistics.__getitem__)

    problem = Problem(method, share, tunable=np.arange(len(TRUTH)) < 4, length=2)
    return tune(problem, decode, start, rounds=8, seed=seed)


@pytest.mark.parametrize("seed", range(5))
def test_each_plateau_of_a_line_has_the_totals_of_its_best_hypotheses(seed):
    rng = np.random.default_rng(seed)
    pool = random_pool(rng, segments=8, size=12)
    offsets, slopes = pool.features[:, 0].copy(), pool.features[:, 1].round(1)
    steps, totals = plateaus(pool, offsets, slopes, reach=3.0)
    assert len(totals) > 8
    for step, expected in zip((steps[1:] + steps[:-1]) / 2, totals, strict=True):
        best = (offsets + step * slopes).reshape(8, 12).argmax(axis=1) + 12 * np.arange(8)
        assert pool.statistics[best].sum(axis=0) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("method", ["risk", "mert"])
def test_tuning_finds_the_weights_that_matter_and_leaves_the_others(method):
    pool, start = random_pool(np.random.default_rng(0)), np.array([1, 0, 1, 3.0, 0])
    weights, curve = tuned(pool, method, start)
    assert weights[:3] @ TRUTH[:3] / np.linalg.norm(weights[:3]) / np.linalg.norm(TRUTH) > 0.97
    assert weights[3] > 1 and weights[4] == 0
    assert share(curve[-1]) > share(curve[0]) + 0.05
    assert np.array_equal(weights, tuned(pool, method, start)[0])
    assert not np.array_equal(weights, tuned(pool, method, start, seed=1)[0])


def test_a_count_of_zero_does_not_stall_minimum_risk_training():
    def with_a_root(totals):
        return share(totals) + np.sqrt(totals[..., 2])

    pool, start = random_pool(np.random.default_rng(0)), np.array([1, 0, 1, 0, 0.0])
    pool = pool._replace(statistics=np.pad(pool.statistics, ((0, 0), (0, 1))))
    weights = minimize_risk(pool, with_a_root, start, reach=0.4)
    assert share(pool.totals(weights)) > share(pool.totals(start)) + 0.01


def test_nothing_but_empty_hypotheses_is_an_error():
    pool = random_pool(np.random.default_rng(0))
    pool.features[:, 2] = 0
    with pytest.raises(InputError, match="every translation of the dev set is empty"):
        tuned(pool, "mert", np.ones(5))


@pytest.mark.parametrize(
    ("language", "tokens", "reference", "text", "reference_text"),
    [
        ("en", "ok , go .", "ok , go .", "ok, go.", "ok , go ."),
        ("en", "we do n't go", "we do n't stay", "we don't go", "we don't stay"),
        ("en", "a well ￭-￭ known cat", "a known cat", "a well-known cat", "a known cat"),
        ("zh", "今天 天气 很 好", "今 天天 气 不好", "今天天气很好", "今天天气不好"),
    ],
)
def test_the_judge_counts_what_the_metric_counts_in_the_final_text(
    language, tokens, reference, text, reference_text
):
    protocol, words = Protocol("cwmt", language), tokens.split()
    judge = Judge(protocol, "BLEU2", [(word,) for word in words], [[reference.split()]])
    units, segments = np.arange(len(words), dtype=np.int32), np.zeros(1, np.int32)
    ours = judge.score(judge.statistics(units, offsets_of([len(words)]), segments)[0])
    hypothesis, truth = map(protocol.tokenizer(), (text, reference_text))
    unigrams = sum(min(hypothesis.count(w), truth.count(w)) for w in set(hypothesis))
    bigrams = len(set(pairwise(hypothesis)) & set(pairwise(truth)))
    assert ours == pytest.approx(
        (unigrams / len(hypothesis) * bigrams / (len(hypothesis) - 1)) ** 0.5
    )
