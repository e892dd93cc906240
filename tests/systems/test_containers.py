import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from systems.corpus import Corpus
from systems.heap import drop_top, entry, heapify, item_of, push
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
    Corpus.from_sentences(text).save(folder)
    assert list(Corpus.load(folder)) == text


@given(texts, st.integers(1, 5))
def test_suffixes_are_sorted_to_the_depth(text, depth):
    words = Corpus.from_sentences(text).words
    padded = words.tolist() + [0] * depth
    expected = sorted(range(len(words)), key=lambda start: padded[start : start + depth])
    assert sort_suffixes(words, np.arange(len(words)), depth).tolist() == expected


def test_respelling_remembers_where_each_piece_came_from():
    pieces, origins = Corpus.from_sentences([["ab", "c"], ["ab"]]).respell(list)
    assert list(pieces) == [["a", "b", "c"], ["a", "b"]]
    assert origins.tolist() == [0, 1, 1, 2, 3, 4, 4, 5]
