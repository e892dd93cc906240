import math
from itertools import pairwise, product

import numpy as np
import pytest

from systems.text.segmenter.crf import Opinion
from systems.text.segmenter.lattice import build_lattice, fuse, tune_weights


def spans(breaks):
    return list(pairwise(np.flatnonzero(breaks)))


def product_of_supports(breaks, opinions, weights):
    return math.prod(
        sum(
            weight * opinion.confidence[span[0]]
            for opinion, weight in zip(opinions, weights, strict=True)
            if span in spans(opinion.breaks)
        )
        for span in spans(breaks)
    )


@pytest.mark.parametrize("seed", range(15))
def test_fusion_has_the_greatest_product(seed):
    random = np.random.default_rng(seed)
    opinions = [
        Opinion(np.array([True, *(random.random(7) < 0.5), True]), random.random(9))
        for _ in range(3)
    ]
    weights = [random.uniform(0.1, 3), *random.choice([0, 0.5, 2], 2)]
    paths = [(1, *inner, 1) for inner in product((0, 1), repeat=7)]
    best = max(paths, key=lambda path: product_of_supports(path, opinions, weights))
    assert fuse(build_lattice(opinions), weights).tolist() == list(best)


def test_tuning_finds_a_mixture_that_no_voice_has():
    truth = np.array([1, 0, 1, 0, 1, 0, 1, 0, 1], bool)
    sure_at_first = Opinion(
        np.array([1, 0, 1, 0, 1, 1, 0, 0, 1], bool), np.repeat([1, 0.5], [4, 5])
    )
    sure_at_last = Opinion(
        np.array([1, 1, 0, 0, 1, 0, 1, 0, 1], bool), np.repeat([0.05, 0.2], [4, 5])
    )
    lattice = build_lattice([sure_at_first, sure_at_last])
    weights = tune_weights(lattice, lambda breaks: (breaks == truth).mean())
    assert not np.array_equal(fuse(lattice, [1, 1]), truth)
    assert np.array_equal(fuse(lattice, weights), truth)
