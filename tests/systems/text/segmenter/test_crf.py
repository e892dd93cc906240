"""The CRF's kernels against enumerating every segmentation."""

from itertools import pairwise, product

import numpy as np
import pytest

from systems.text.segmenter.adagrad import RATE, fit_weights
from systems.text.segmenter.crf import decode
from systems.text.segmenter.features import feature_count, find_features
from systems.text.segmenter.units import encode


def features(units, clues, size):
    rows = {unit: np.zeros(feature_count(clues), np.int64) for unit in np.flatnonzero(units.inner)}
    with np.errstate(over="ignore"):
        for unit, row in rows.items():
            find_features(units.symbols.astype(np.int64), clues.astype(np.int64), unit, size, row)
    return rows


def distribution(weights, rows, forced):
    """Every segmentation that has the forced breaks, with its probability."""
    paths = list(product(*([1] if spaced else [0, 1] for spaced in forced)))
    scores = np.exp(
        [
            sum(weights[row, 2 * path[unit] + path[unit + 1]].sum() for unit, row in rows.items())
            for path in paths
        ]
    )
    return dict(zip(paths, scores / scores.sum(), strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_best_path_and_confidence(seed):
    random = np.random.default_rng(seed)
    units = encode(["今天天 气很好啊", "", "看看3本书"])
    clues = random.integers(0, 512, (len(units.symbols), 2)).astype(np.uint16)
    weights = random.normal(0, 0.3, (256, 4)).astype(np.float32)
    paths = distribution(weights, features(units, clues, 256), units.spaced)
    best = max(paths, key=paths.get)

    opinion = decode(weights, units, clues)

    assert opinion.breaks.tolist() == list(best)
    for start, end in pairwise(np.flatnonzero(best)):
        word = slice(start, end + 1)
        expected = sum(chance for path, chance in paths.items() if path[word] == best[word])
        assert opinion.confidence[start] == pytest.approx(expected, rel=1e-4)


def test_first_update_follows_the_gradient_of_likelihood():
    units = encode(["今天 天气 很 好"])
    clues = np.zeros((len(units.symbols), 1), np.uint16)
    weights = fit_weights(units, clues, epochs=1)

    rows = features(units, clues, len(weights))
    expected, squares = np.zeros(weights.shape), np.full(len(weights), 0.1)
    paths = distribution(expected, rows, encode(["今天天气很好"]).spaced)
    for unit, row in rows.items():
        gradient = np.eye(4)[2 * units.spaced[unit] + units.spaced[unit + 1]]
        for path, chance in paths.items():
            gradient[2 * path[unit] + path[unit + 1]] -= chance
        for feature in row:
            squares[feature] += gradient @ gradient
            expected[feature] += RATE * gradient / np.sqrt(squares[feature])
    assert expected.any()
    assert weights == pytest.approx(expected, abs=1e-6)
