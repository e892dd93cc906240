"""Every metric against its twin, or against sacrebleu, on generated text."""

import random

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from metrics import Protocol, Scorer, references
from metrics.catalog.ter import trials
from metrics.references import References
from metrics.sentences import Sentences
from tests.metrics import naive

WORDS = ["a", "the", "cat", "cats", "dog", "dogs", "ran"]
SENTENCE = st.lists(st.sampled_from(WORDS), max_size=14)
REFERENCE = SENTENCE.filter(len)
CORPUS = st.lists(
    st.tuples(SENTENCE, st.lists(REFERENCE, min_size=1, max_size=3)), min_size=1, max_size=4
)


def result(metric, corpus, protocol="cwmt"):
    texts = [[" ".join(words) for words in each] for _, each in corpus]
    scorer = Scorer(texts, Protocol(protocol, "en"), [metric], threads=2)
    return scorer.score([" ".join(words) for words, _ in corpus])[metric]


@given(CORPUS)
def test_bleu_counts(corpus):
    for row, (words, wanted) in zip(result("BLEU3-SBP", corpus).statistics, corpus, strict=True):
        matches = [naive.clipped(words, wanted, order).total() for order in (1, 2, 3)]
        totals = [naive.ngrams(words, order).total() for order in (1, 2, 3)]
        shortest = min(map(len, wanted))
        assert row.tolist() == [*matches, *totals, min(len(words), shortest), shortest]


@given(CORPUS)
def test_nist_information(corpus):
    everything = [reference for _, wanted in corpus for reference in wanted]
    for row, (words, wanted) in zip(result("NIST3", corpus).statistics, corpus, strict=True):
        for order in (1, 2, 3):
            found = naive.clipped(words, wanted, order).elements()
            gained = sum(naive.information(ngram, everything) for ngram in found)
            assert row[order - 1] == pytest.approx(gained, rel=1e-6)


@given(CORPUS)
def test_wmt_equals_sacrebleu(corpus):
    outputs = [" ".join(words) for words, _ in corpus]
    texts = [[" ".join(words) for words in wanted] for _, wanted in corpus]
    streams = [[each[n] if n < len(each) else None for each in texts] for n in range(3)]
    for name, whole, single in (
        ("BLEU4", sacrebleu.corpus_bleu, sacrebleu.sentence_bleu),
        ("chrF", sacrebleu.corpus_chrf, sacrebleu.sentence_chrf),
    ):
        ours = result(name, corpus, "wmt")
        assert 100 * ours.score == pytest.approx(whole(outputs, streams).score)
        theirs = [single(*segment).score for segment in zip(outputs, texts, strict=True)]
        assert 100 * ours.segment_scores == pytest.approx(theirs)


@given(CORPUS)
def test_word_error_rates(corpus):
    ordered = [min(naive.edit_path(words, each)[0] for each in wanted) for words, wanted in corpus]
    unordered = [
        min(max(len(words), len(each)) - naive.clipped(words, [each], 1).total() for each in wanted)
        for words, wanted in corpus
    ]
    assert result("mWER", corpus).statistics[:, 0].tolist() == ordered
    assert result("mPER", corpus).statistics[:, 0].tolist() == unordered


@given(CORPUS)
def test_ict(corpus):
    expected = [naive.ict(*segment) for segment in corpus]
    assert result("ICT", corpus).segment_scores == pytest.approx(expected)


@given(CORPUS)
def test_ter(corpus):
    expected = [min(naive.ter_edits(words, each) for each in wanted) for words, wanted in corpus]
    assert result("TER", corpus).statistics[:, 0].tolist() == expected


def damaged(seed):
    """A long reference, and an output with moved spans and a gap that is wider than the beam."""
    generator = random.Random(seed)
    reference = [f"w{generator.randrange(300)}" for _ in range(130)]
    words = list(reference)
    for _ in range(5):
        start, length = generator.randrange(120), generator.randint(1, 4)
        span, words[start : start + length] = words[start : start + length], []
        landing = max(start + generator.randint(-9, 9), 0)
        words[landing:landing] = span
    gap = generator.randrange(90)
    return words[:gap] + words[gap + 12 * seed :], [reference]


def test_ter_of_long_sentences_by_either_route(monkeypatch):
    corpus = [damaged(seed) for seed in range(3)]
    expected = [naive.ter_edits(words, reference) for words, (reference,) in corpus]
    words, (reference,) = corpus[2]
    assert naive.edit_path(words, reference, 20)[0] > naive.edit_path(words, reference)[0]
    assert result("TER", corpus).statistics[:, 0].tolist() == expected
    monkeypatch.setattr(trials, "SHORT", 0)
    assert result("TER", corpus).statistics[:, 0].tolist() == expected


def check_meteor(words, reference):
    matches, chunks = naive.meteor_alignment(words, reference, lambda word: word.rstrip("s"))
    perfect = chunks == 1 and len(matches) == len(words) == len(reference)
    weight = sum(
        (1 if exact else 0.6) * (0.25 if words[i] in ("a", "the") else 0.75)
        for i, _, exact in matches
    )
    row = result("METEOR", [(words, [reference])]).statistics[0]
    assert row[[0, 4, 5]] == pytest.approx([weight, chunks - perfect, 2 * len(matches)])


@given(SENTENCE, REFERENCE)
def test_meteor(words, reference):
    check_meteor(words, reference)


def test_meteor_of_a_long_sentence():
    generator = random.Random(1)
    check_meteor(generator.choices(WORDS, k=90), generator.choices(WORDS, k=70))


@pytest.mark.parametrize("name", [*Protocol().columns, "chrF"])
def test_many_hypotheses_for_a_segment_in_any_order_and_batch_size(name, monkeypatch):
    generator = random.Random(2)

    def sentence():
        return generator.choices(range(len(WORDS)), k=generator.randint(1, 9))

    prepared = References([[sentence() for _ in range(count)] for count in (1, 3, 2)], WORDS)
    hypotheses, segments = [[], *(sentence() for _ in range(11))], generator.choices(range(3), k=12)
    metric = Protocol().metric(name)
    one_by_one = [
        metric.collect(prepared, words, [0, len(words)], [segment])[0]
        for words, segment in zip(hypotheses, segments, strict=True)
    ]
    monkeypatch.setattr(references, "_BATCH_WORDS", 50)
    rows = metric.collect(prepared, *Sentences.of(hypotheses), segments)
    assert rows == pytest.approx(np.array(one_by_one))
    assert metric.score(rows.reshape(3, 4, -1)).ravel() == pytest.approx(
        [float(metric.score(row)) for row in rows]
    )
    assert len(metric.collect(prepared, [], [0], [])) == 0
