import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError, read_lines
from systems.arrays import load_arrays
from systems.corpus import UNKNOWN, Corpus, numbering
from systems.lm.automaton import Automaton, compile_models, score_text
from systems.lm.budget import BYTES_PER_NGRAM, model_size
from systems.lm.classes import word_classes
from systems.lm.kneser_ney import estimate
from systems.lm.perplexity import perplexities
from systems.resources import Resources
from tests.systems.lm.naive import kneser_ney

sentences = st.lists(st.sampled_from("abcde"), max_size=7)


def logps(ngrams, vocabulary, words):
    ids = numbering(vocabulary)
    symbols = np.array([0, *(ids.get(word, UNKNOWN) for word in words), 0], np.int32)
    return score_text(compile_models([ngrams]), symbols)


def total_probability(ngrams, vocabulary, context):
    ends = [logps(ngrams, vocabulary, context)[-1]]
    ends += [logps(ngrams, vocabulary, [*context, word])[-2] for word in vocabulary[1:]]
    return np.exp(ends).sum()


def zipf_text(size, seed=0):
    rng, words = random.Random(seed), [f"w{rank}" for rank in range(40)]
    weights = [1 / (rank + 1) ** 1.3 for rank in range(40)]
    return [rng.choices(words, weights, k=rng.randrange(9)) for _ in range(size)]


def assert_like_the_definition(text, order, words):
    corpus, p = Corpus.from_sentences(text), kneser_ney(text, order)
    padded = ["<s>", *words, "</s>"]
    expected = [math.log(p(padded[end], padded[:end])) for end in range(1, len(padded))]
    found = logps(estimate(corpus, order).ngrams, corpus.vocabulary, words)
    assert found == pytest.approx(expected, abs=1e-4)


@given(st.lists(sentences, min_size=1, max_size=25), st.integers(1, 5), sentences)
def test_probabilities_are_those_of_the_definition(text, order, words):
    assert_like_the_definition(text, order, [*words, "unseen", *text[0]])


def test_shards_change_nothing(monkeypatch):
    monkeypatch.setattr("systems.suffixes._SHARD_SIZE", 50)
    monkeypatch.setattr("systems.lm.automaton._STRETCH", 100)
    text = zipf_text(400)
    assert_like_the_definition(text, 4, text[3] + text[4] + text[5])


def test_a_text_too_regular_for_discounts_still_gives_distributions():
    corpus = Corpus.from_sentences([["go", "north"]] * 3)
    ngrams = estimate(corpus, 5).ngrams
    for context in ([], ["go"], ["go", "north"], ["north"]):
        assert total_probability(ngrams, corpus.vocabulary, context) == pytest.approx(1)


def test_a_model_is_pruned_to_its_budget_and_stays_normalised(monkeypatch):
    monkeypatch.setattr("systems.suffixes._SHARD_SIZE", 200)
    corpus = Corpus.from_sentences(zipf_text(600))
    ngrams, pruning = estimate(corpus, 4, 500 * BYTES_PER_NGRAM)
    assert 200 < len(ngrams.word) - 1 == pruning.kept <= 500
    assert pruning.seen == len(estimate(corpus, 4).ngrams.word) - 1 > 500
    assert pruning.least_counts == sorted(pruning.least_counts) != [1] * 4
    for context in zipf_text(5, seed=1):
        assert total_probability(ngrams, corpus.vocabulary, context) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("room", [300, 700, 10_000])
def test_spilling_to_disk_changes_nothing(monkeypatch, tmp_path, room):
    corpus, size = Corpus.from_sentences(zipf_text(600)), room * BYTES_PER_NGRAM
    at_once = estimate(corpus, 4, size)
    monkeypatch.setattr("systems.suffixes._SHARD_SIZE", 100)
    spilt = estimate(corpus, 4, size, Resources(threads=2, memory=20_000), tmp_path)
    assert spilt.pruning == at_once.pruning
    for found, expected in zip(spilt.ngrams, at_once.ngrams, strict=True):
        assert found == pytest.approx(expected, abs=1e-6)
    with pytest.raises(FileNotFoundError):
        estimate(corpus, 4, size, Resources(memory=20_000), tmp_path / "missing")


def test_a_size_that_not_even_the_words_fit_in_is_refused():
    with pytest.raises(InputError, match="give it more"):
        estimate(Corpus.from_sentences(zipf_text(600)), 3, 30 * BYTES_PER_NGRAM)


@pytest.mark.parametrize(
    ("gigabytes", "memory", "size"), [(1.5, 24, 1.5), (None, 25.1, 6), (None, 2.1, 0.5)]
)
def test_a_model_gets_a_round_quarter_of_the_memory(gigabytes, memory, size):
    assert model_size(gigabytes, int(memory * 1e9)) == size * 1e9


def test_an_automaton_built_in_files_is_that_built_in_memory(tmp_path):
    models = [estimate(Corpus.from_sentences(zipf_text(50, n)), n).ngrams for n in (2, 3)]
    compile_models(models, tmp_path)
    stored = load_arrays(Automaton, tmp_path)
    assert all(map(np.array_equal, stored, compile_models(models)))


@pytest.mark.parametrize("sample", [500, 10_000])
def test_words_that_stand_alike_share_a_class(monkeypatch, sample):
    monkeypatch.setattr("systems.lm.classes._MOST_TOKENS", sample)
    rng, groups = random.Random(0), [["a", "the", "my"], ["cat", "dog", "fox"], ["ran", "sat"]]
    corpus = Corpus.from_sentences([map(rng.choice, groups) for _ in range(200)])
    classes = dict(zip(corpus.vocabulary, word_classes(corpus, 3), strict=True))
    assert sorted({classes[word] for word in group}.pop() for group in groups) == [2, 3, 4]
    assert all(len({classes[word] for word in group}) == 1 for group in groups)


@pytest.mark.parametrize(
    ("name", "lmplz"), [("spoken", (44.29, 39.10)), ("news", (278.26, 220.90))]
)
def test_perplexity_is_that_of_lmplz(shared, name, lmplz):
    train, dev = (
        Corpus.from_sentences(map(str.split, read_lines(shared / "moses" / name / "corpus" / file)))
        for file in ("train.en.gz", "dev.en")
    )
    found = perplexities(estimate(train, 5).ngrams, train.vocabulary, dev)
    assert found == pytest.approx(lmplz, abs=0.005)
