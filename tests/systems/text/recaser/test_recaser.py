from itertools import product

import numpy as np
import pytest

from systems.text.recaser.chain import marginals
from systems.text.recaser.model import Recaser


@pytest.mark.parametrize("length", [1, 2, 6])
def test_marginals_equal_those_of_enumeration(length):
    node, edge = np.random.default_rng(length).normal(0, 2, (2, length)).astype(np.float32)
    labels = np.array(list(product([0, 1], repeat=length)))
    both = labels[:, 1:] * labels[:, :-1]
    weights = np.exp(labels @ node + both @ edge[1:])
    single, pair = marginals(node, edge)
    np.testing.assert_allclose(single, weights @ labels / weights.sum(), atol=1e-5)
    np.testing.assert_allclose(pair[1:], weights @ both / weights.sum(), atol=1e-5)


def corpus():
    for number in range(60):
        yield f"They met Mr. Name{number} in New York today .".split()
        yield f"They bought a new thing{number} from the NATO shop . It is a new iPhone .".split()


def recase(recaser, text, **options):
    return " ".join(recaser.recase([text.split()], **options)[0])


@pytest.mark.parametrize(
    "text",
    [
        "They met Mr. Stranger in New York today .",
        "They bought a new gadget from the NATO shop . It is a new iPhone .",
        "NATO shop",
        "“ The shop is new . ”",
        "",
    ],
)
def test_context_decides_after_saving_and_loading(text, tmp_path):
    Recaser.train(corpus()).save(tmp_path)
    assert recase(Recaser.load(tmp_path), text.lower()) == text


def test_without_context_words_get_their_most_frequent_case():
    recaser = Recaser.train(corpus(), context=False)
    assert recase(recaser, "in new york . it is nato") == "In new York . It is NATO"
    assert recase(recaser, "it is nato", sentences=False) == "it is NATO"


def test_text_without_capitals_trains():
    assert recase(Recaser.train([["go", "north"]]), "go south") == "Go south"


def test_a_line_is_recased_alike_alone_and_among_others():
    recaser = Recaser.train(corpus())
    lines = [line.split() for line in ("new york", "", "a new shop .", "mr. new", "new", "york !")]
    assert recaser.recase(lines) == [recaser.recase([line])[0] for line in lines]
