import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.text.segmenter.evaluation import evaluate, f_scorer
from systems.text.segmenter.units import encode, words


def test_scores():
    gold = [["我们", "是", "学生"], ["１月", "好", "好"]]
    output = [["我", "们", "是", "学生"], ["１月", "好好"]]
    assert evaluate(gold, output, {"是", "好", "1月"}) == (0.5, 0.5, 0.5, 0.5)
    assert evaluate([["a", "b", "c"]], [["a", "bc"]], set("abc")) == pytest.approx(
        (1 / 2, 1 / 3, 0.4, None)
    )


def spans(sentences):
    return {
        (number, len("".join(sentence[:index])), word)
        for number, sentence in enumerate(sentences)
        for index, word in enumerate(sentence)
    }


@given(
    st.lists(st.lists(st.text("甲乙a1.", min_size=1), min_size=1), min_size=1), st.integers(0, 99)
)
def test_both_f_scores_match_sets_of_spans(gold, seed):
    units = encode(["".join(sentence) for sentence in gold])
    breaks = units.spaced | (np.random.default_rng(seed).random(len(units.spaced)) < 0.5)
    output = words(units, breaks)
    expected = 2 * len(spans(gold) & spans(output)) / (len(spans(gold)) + len(spans(output)))
    assert evaluate(gold, output, ()).f_score == pytest.approx(expected)
    assert f_scorer(gold, units)(breaks) == pytest.approx(expected)
