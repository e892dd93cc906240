from collections import Counter
from functools import reduce
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems.corpus import Corpus, blocks_of, write_corpus
from systems.heap import drop_top, entry, heapify, item_of, push
from systems.pairs import PairCounts
from systems.resources import Resources
from systems.suffixes import sort_suffixes

texts = st.lists(st.lists(st.sampled_from(["a", "b", "<s>", "|||", "\u2028"]), max_size=8))


@given(st.lists(st.integers(-1000, 1000)), st.lists(st.integers(-1000, 1000)))
def test_the_heap_gives_the_greatest_first_and_ties_in_order(first, later):
    priorities = [number / 8 for number in first + later]
    entries = [entry(priority, item) for item, priority in enumerate(priorities)]
    heap, size, popped = np.array([*entries, 0]), len(first), []
    heapify(heap, size)
    for each in entries[size:]:
        size = push(heap, size, each)
    while size:
        popped.append(item_of(heap[0]))
        size = drop_top(heap, size)
    assert popped == sorted(range(len(priorities)), key=lambda item: -priorities[item])


@given(texts)
def test_a_corpus_survives_saving(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("corpus")
    with patch("systems.corpus._PIECE", 5):
        assert list(write_corpus(text, folder)) == list(Corpus.from_sentences(text)) == text
    np.save(folder / "whole.npy", Corpus.from_sentences(text).words)
    assert (folder / "words.npy").read_bytes() == (folder / "whole.npy").read_bytes()


@given(texts, st.integers(1, 30), st.integers(1, 4))
def test_blocks_and_samples_hold_the_sentences(text, words, stride):
    corpus = Corpus.from_sentences(text)
    parts = [corpus.part(block) for block in blocks_of(corpus, corpus, words)]
    assert [sentence for part in parts for sentence in part] == text
    assert all(len(part) > 0 and 2 * len(part.words) <= words + 22 for part in parts)
    assert list(corpus.sample(stride)) == text[::stride]


def test_parallel_text_beyond_32_bits_is_refused(monkeypatch):
    monkeypatch.setattr("systems.corpus.MOST_PARALLEL_WORDS", 3)
    corpus = Corpus.from_sentences(["abc"])
    with pytest.raises(InputError, match="too many to align"):
        blocks_of(corpus, corpus, 10)


@given(texts, st.integers(1, 5), st.integers(1, 40), st.integers(1, 3000))
def test_suffixes_are_sorted_to_the_depth_in_any_memory(text, depth, shard, memory):
    words, depth = Corpus.from_sentences(text).words, depth + 1
    padded = [0, *words.tolist()] + [0] * depth
    expected = sorted(range(len(words)), key=lambda start: padded[start + 1 : start + 1 + depth])
    with patch.multiple("systems.suffixes", _SHARD_SIZE=shard, _SAMPLES_PER_SHARD=2):
        rows = np.vstack(list(sort_suffixes(words, depth, np.copy, Resources(2, memory))))
    assert rows.tolist() == [[start, *padded[start : start + 1 + depth]] for start in expected]


@given(st.lists(st.lists(st.integers(0, 12))))
def test_pairs_are_counted_over_blocks(blocks):
    pairs = reduce(PairCounts.plus, (np.array(b, np.int64) for b in blocks), PairCounts.empty())
    keys = np.array([key for block in blocks for key in block], np.int64)
    assert list(zip(*pairs, strict=True)) == sorted(Counter(keys).items())
    assert np.array_equal(pairs.keys[pairs.places(keys)], keys)
