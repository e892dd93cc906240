import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.text.segmenter.units import encode, words


def cut_everywhere(lines):
    units = encode(lines)
    return words(units, np.ones(len(units.symbols), bool))


@pytest.mark.parametrize(
    "pieces",
    [
        "用 os.path.join 函 数",
        "发 e-mail 给 li@example.org 。",
        "共 1,000.5 元 ， 涨 3.5% ， 即 ３·５",
        "1 ， 200 和 3 - 5",
        "见 https://example.org/a?b=1&c=%20 , 好",
        "有 $number 个 $ 5",
        "在 Zürich 用 utf8 和 ＷＴＯ 的 __init__",
        "爱 ❤\ufe0f 𠮷",
    ],
)
def test_what_is_never_cut(pieces):
    assert cut_everywhere([pieces.replace(" ", "")]) == [pieces.split()]


def test_width_makes_no_difference():
    assert np.array_equal(encode(["１９９８年，ＧＤＰ"]).symbols, encode(["1998年,GDP"]).symbols)


@given(st.lists(st.text(st.characters() | st.sampled_from("a1.$ \n\u0301\u200b好"))))
def test_spaces_alone_give_the_words_between_them(lines):
    units = encode(lines)
    assert words(units, units.spaced) == [line.split() for line in lines]
