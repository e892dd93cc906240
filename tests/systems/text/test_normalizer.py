import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.text.normalizer import JOINER, MASK, close_up, normalize


@pytest.mark.parametrize(
    ("raw", "normal"),
    [
        ("Yes，we agree。", "Yes, we agree."),
        ("Ｇ２０ in ２０１３：１０％", "G20 in 2013:10%"),
        ("the agency（IAEA）said", "the agency (IAEA) said"),
        ("“It’s 《Tea》”", '"It\'s "Tea""'),
        ("R&amp;D &lt;b&gt; &#65;&#x42; &amp;quot;", 'R&D <b> AB "'),
        ("a.com/?x=1&copy=2 &nonsense;", "a.com/?x=1&copy=2 &nonsense;"),
        ("\ufeffsoft\xadware\u200b \x00is\u2028here\xa0\t", "software is here"),
        ("cafe\u0301", "café"),
    ],
)
def test_english(raw, normal):
    assert normalize(raw, "en") == normal


@pytest.mark.parametrize(
    ("raw", "normal"),
    [
        ("Ｇ２０增长３．５％，好！", "G20增长3.5%，好！"),
        ("约翰•史密斯说「好」", "约翰·史密斯说“好”"),
        ("3，900亿和1，000人", "3,900亿和1,000人"),
        ("房间100，200和300", "房间100，200和300"),
    ],
)
def test_chinese(raw, normal):
    assert normalize(raw, "zh") == normal


def test_closing_up_keeps_spaces_between_latin_words():
    assert close_up("2013 年 10 月 在 New York 开会") == "2013年10月在New York开会"


@given(st.text(), st.sampled_from(["en", "zh"]))
def test_result_is_one_line_without_our_marks(text, language):
    line = normalize(f"{text}{MASK}&#65532;{JOINER}&#10;x", language)
    assert line.splitlines() == [line]
    assert not {MASK, JOINER} & set(line)
