import random
import re
from collections import Counter
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems.align import aligner, sampler
from systems.align.links import Links, format_links, parse_links
from systems.align.sampler import MAX_LENGTH, NULL
from systems.align.symmetrize import symmetrize
from systems.align.views import Spelling
from systems.corpus import Corpus
from systems.pairs import PairCounts, pair_keys
from tests.grammar import sentences


def align(*arguments, **options):
    return Links.joined(aligner.align(*arguments, **options))


def naive_grow_diag_final_and(forward, backward):
    """`forward` and `backward` are lists of links."""
    links = set(forward) & set(backward)

    def free(link):
        return [all(link[side] != other[side] for other in links) for side in (0, 1)]

    while True:
        size = len(links)
        for i, j in forward + backward:
            if any(free((i, j))) and links & set(product((i - 1, i, i + 1), (j - 1, j, j + 1))):
                links.add((i, j))
        if len(links) == size:
            break
    for link in forward + backward:
        if all(free(link)):
            links.add(link)
    return sorted(links)


@st.composite
def directions(draw):
    sources, targets = draw(st.integers(0, 7)), draw(st.integers(0, 7))
    return [
        draw(st.lists(st.integers(NULL, other - 1), min_size=own, max_size=own))
        for own, other in ((targets, sources), (sources, targets))
    ]


@given(st.lists(directions(), min_size=1, max_size=4))
def test_symmetrizing_follows_the_textbook(pairs):
    target, source = (Corpus.from_sentences(["w"] * len(p[side]) for p in pairs) for side in (0, 1))
    flat = [[NULL] + [link for p in pairs for link in [*p[side], NULL]] for side in (0, 1)]
    links = symmetrize(source, target, *(np.array(each, np.int16) for each in flat))
    lines = format_links(links, source, target)
    assert [[tuple(map(int, x.split("-"))) for x in line.split()] for line in lines] == [
        naive_grow_diag_final_and(
            [(i, j) for j, i in enumerate(forward) if i != NULL],
            [(i, j) for i, j in enumerate(backward) if j != NULL],
        )
        for forward, backward in pairs
    ]


def naive_draw(chain, links, occurrence, chance, reverse, size, earlier):
    """One Gibbs step, with every count made afresh."""
    position, start, length, index, _ = occurrence
    others = [(p, s + links[p]) for p, s, *_ in chain.occurrences.tolist() if p != position]
    word, fertility = chain.target[position], Counter(linked for _, linked in others)
    joint = Counter(chain.source[linked] for p, linked in others if chain.target[p] == word)
    joint.update(source for target, source in earlier if target == word)
    twin = chain.experience.twins[word]
    joint[twin] += sampler.SAME_SPELLING_PRIOR * bool(twin)
    totals = Counter([chain.source[linked] for _, linked in others] + [s for _, s in earlier])
    sentence = [(p, links[p]) for p, linked in others if start - 1 <= linked < start + length]
    before = max([(p, i) for p, i in sentence if p < position and i != NULL], default=(0, -1))[1]
    after = min([(p, i) for p, i in sentence if p > position and i != NULL], default=(0, length))[1]

    def lexical(source):
        prior = sampler.LEXICAL_PRIOR
        return (joint[source] + prior) / (totals[source] + prior * size)

    odds = [
        lexical(chain.source[start + i])
        * chain.jumps[MAX_LENGTH + i - before]
        * chain.jumps[MAX_LENGTH + after - i]
        * chain.growth[chain.source[start + i], fertility[start + i]]
        * (3.0 if reverse[start + i] == index else 1.0)
        for i in range(length)
    ]
    odds.append(sampler.NULL_PROBABILITY * lexical(0) * chain.jumps[MAX_LENGTH + after - before])
    drawn = np.searchsorted(np.cumsum(odds), chance * sum(odds))
    return NULL if drawn == length else drawn


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("known", [0, 30])
def test_a_sweep_draws_from_the_model(seed, known):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    source, target = (
        Corpus.from_sentences(rng.choices(words, k=rng.randint(1, 5)) for _ in range(12))
        for words in ("abcd7", "wxyz7")
    )
    earlier = numbers.integers(len(source.vocabulary), size=(known, 2))
    twins = [source.vocabulary.index("7") * (word == "7") for word in target.vocabulary]
    pairs = PairCounts.empty().plus(pair_keys(*earlier.T))
    experience = sampler.Experience(np.array(twins, np.int32), pairs)
    chain = sampler.new_chain(source, target, experience, numbers)
    chain.jumps[:], chain.growth[:] = (
        numbers.random(len(chain.jumps)),
        numbers.random(chain.growth.shape),
    )
    reverse = numbers.integers(NULL, 3, len(source.words)).astype(np.int16)
    chances, links = numbers.random(len(chain.occurrences), np.float32), chain.links.tolist()
    for occurrence, chance in zip(chain.occurrences.tolist(), chances, strict=True):
        size = len(target.vocabulary)
        links[occurrence[0]] = naive_draw(chain, links, occurrence, chance, reverse, size, earlier)
    sampler.sweep(chain, chances, reverse, 3.0, True)
    assert chain.links.tolist() == links


@pytest.fixture(scope="module")
def bitext():
    chinese, english = zip(*islice(sentences(), 400), strict=True)
    words = [re.findall(r"\w+|\S", line.lower()) for line in english]
    return Corpus.from_sentences(chinese), Corpus.from_sentences(words)


@pytest.mark.parametrize("view", ["words", "characters-stems"])
@pytest.mark.parametrize("block", [2000, 100_000])
def test_translations_are_linked_across_reordering(monkeypatch, bitext, view, block):
    monkeypatch.setattr(aligner, "BLOCK_WORDS", block)
    monkeypatch.setattr(aligner, "_SAMPLE_WORDS", 5000)
    source, target = bitext
    links = align(source, target, view)
    linked = Counter(zip(source.words[links.source], target.words[links.target], strict=True))
    for chinese, english in [("昨天", "yesterday"), ("北京", "beijing"), ("汽车", "car")]:
        pair = source.vocabulary.index(chinese), target.vocabulary.index(english)
        assert (
            linked[pair]
            >= (0.9 if view == "words" else 0.5) * np.count_nonzero(target.words == pair[1])
            > 0
        )


def test_threads_change_nothing_and_links_survive_as_text(monkeypatch, bitext):
    monkeypatch.setattr(aligner, "BLOCK_WORDS", 3000)
    monkeypatch.setattr("systems.align.links._BLOCK_WORDS", 700)
    links = align(*bitext, threads=2)
    lines = enumerate(format_links(align(*bitext, threads=1), *bitext), start=1)
    assert np.array_equal(Links.joined(parse_links(lines, *bitext, Path("links"))), links)


def test_empty_and_overlong_sentences_get_no_links():
    source = Corpus.from_sentences([["a"], [], ["a"], ["a"] * MAX_LENGTH])
    target = Corpus.from_sentences([["a"], ["a"], [], ["a"]])
    assert list(format_links(align(source, target), source, target)) == ["0-0", "", "", ""]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["0-0 1-x"], "links:1: '1-x' is no link"),
        (["0-1"], "links:1: link 0-1 lies outside"),
        ([], "ends"),
    ],
)
def test_bad_links_are_refused(lines, message):
    source, target = Corpus.from_sentences([["a", "b"]]), Corpus.from_sentences([["x"]])
    with pytest.raises(InputError, match=message):
        list(parse_links(enumerate(lines, start=1), source, target, Path("links")))


def test_a_view_remembers_where_each_piece_came_from():
    corpus = Corpus.from_sentences([["北京", "walking"], ["北京"]])
    pieces, origins = Spelling(corpus.vocabulary, "characters-stems")(corpus)
    assert list(pieces) == [["北", "京", "walk"], ["北", "京"]]
    assert origins.tolist() == [0, 1, 1, 2, 3, 4, 4, 5]
