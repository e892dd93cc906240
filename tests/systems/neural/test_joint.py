import random

import numpy as np
import pytest

from systems.corpus import BOUNDARY, UNKNOWN, Corpus
from systems.neural import network
from systems.neural.joint import (
    HISTORY,
    REACH,
    Pairs,
    examples_of,
    score_pairs,
    train_joint,
    training_size,
)
from systems.rules.grammar import NO_LINK
from tests.systems.rules.test_extraction import indexed


def test_gradients_are_those_of_the_likelihood():
    rng, unigrams = np.random.default_rng(0), np.full(6, 1 / 6)
    net = network.Network(*(w.astype(float) for w in network.new_network(12, 3, unigrams, rng)))
    contexts, words, noise = np.arange(12).reshape(4, 3), np.arange(4), np.array([4, 5])
    log_noise = np.log(2 * unigrams)

    def likelihood():
        true = network.score(net, contexts, words) - log_noise[words]
        false = [network.score(net, contexts, np.full(4, w)) - log_noise[w] for w in noise]
        return -np.logaddexp(0, -true).sum() - np.logaddexp(0, false).sum()

    slopes = network.gradients(net, contexts, words, noise, log_noise, np.ones(1))
    for weights, slope in zip(net, slopes, strict=True):
        direction = rng.standard_normal(weights.shape)
        weights += 1e-3 * direction
        above = likelihood()
        weights -= 2e-3 * direction
        below = likelihood()
        weights += 1e-3 * direction
        assert (above - below) / 2e-3 == pytest.approx((slope * direction).sum(), rel=0.02)


def test_a_step_sums_the_slopes_of_each_row():
    rng = np.random.default_rng(0)
    weights, rows = np.zeros((3, 8), np.float32), np.array([2, 0, 2], np.int32)
    slopes = rng.standard_normal((3, 8), np.float32)
    summed = np.array([slopes[1], 0 * slopes[1], slopes[0] + slopes[2]])
    network._ascend(weights, np.zeros(3, network._ROW), rows, slopes, 0.5, 2.0)
    sizes = np.sqrt((summed[:, ::4] ** 2).mean(axis=1, keepdims=True) + 2.0)
    assert weights == pytest.approx(0.5 * summed / sizes, rel=1e-5)


@pytest.mark.parametrize(
    ("words", "examples"), [(100, 600), (25_000_000, 28_000_000), (110_000_000, 33_000_000)]
)
def test_training_repeats_a_small_corpus_and_samples_a_large_one(words, examples):
    assert training_size(words, epochs=6, repeats=3_000_000) == examples


@pytest.fixture(scope="module")
def trained():
    """In this language "bank" is "shore" if "river" follows it two words on, and else "vault"."""
    rng, bitext = random.Random(0), []
    for _ in range(400):
        filler, clue = rng.choice("abc"), rng.choice(["river", "money"])
        target = ["shore" if clue == "river" else "vault", filler, clue]
        bitext.append((["bank", filler, clue], target, [(0, 0), (1, 1), (2, 2)]))
    index, source_words, target_words = indexed(bitext)
    return train_joint(index, 20_000), source_words, target_words


def pairs_of(trained, source, targets, links):
    text = Corpus.from_sentences([source], trained[1])
    words = Corpus.from_sentences(targets, trained[2]).words
    starts, size = np.ones(len(targets), np.int64), len(links)
    positions = np.tile([NO_LINK if link == NO_LINK else link + 1 for link in links], len(targets))
    target = words[words != BOUNDARY], size * np.arange(len(targets) + 1), positions.astype("i4")
    return Pairs(text.words, starts, starts + len(source), *target)


def test_the_model_uses_source_words_beyond_the_link(trained):
    targets = [[first, "a", "river"] for first in ("shore", "vault", "shore")]
    right, wrong, again = score_pairs(
        trained[0], pairs_of(trained, ["bank", "a", "river"], targets, [0, 1, 2])
    )
    assert -1 < right == again > wrong + 2


def test_an_example_is_the_source_around_the_link_and_the_target_so_far(trained):
    model, source, target = trained[0], ["bank", "a", "new", "river"], ["shore", "b", "river"]
    rows = examples_of(model, pairs_of(trained, source, [target], [0, NO_LINK, 3]))
    known = [model.source_ids[trained[1].index(w)] if w in trained[1] else UNKNOWN for w in source]
    sources = [len(model.output) + word for word in [0] * REACH + known + [0] * (REACH + 1)]
    targets = [0] * HISTORY + [model.target_ids[trained[2].index(w)] for w in target] + [0]
    assert rows.tolist() == [
        sources[centre : centre + 2 * REACH + 1] + targets[position : position + HISTORY + 1]
        for position, centre in enumerate([0, 3, 3, 4])
    ]
