import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems.step import InputFile
from systems.text.batches import sample
from systems.text.segmenter.corpora import read_output, read_segmented


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "text.txt").write_bytes(text.encode())
        return InputFile(tmp_path / "text.txt")

    return save


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\n", "no Chinese"),
        ("we are students\n", "no Chinese"),
        ("我们都是这里的学生。\n", "not segmented"),
        ("我们/r 是/v 学生/n 。/w\n", "part-of-speech"),
        ("我们_PN 是_VC 学生_NN\n", "part-of-speech"),
        ("我\tB\n们\tE\n\n是\tS\n", "tagged character"),
    ],
)
def test_other_kinds_of_corpus_are_refused(saved, text, fault):
    with pytest.raises(InputError, match=rf"text\.txt: .*{fault}"):
        read_segmented(saved(text))


def test_any_white_space_parts_words(saved):
    lines = read_segmented(saved("\ufeff我们\u3000是  学生\t。\r\n\r\n"))
    assert [line.split() for line in lines] == [["我们", "是", "学生", "。"]]


@pytest.mark.parametrize(
    ("text", "message"), [("你 好\n\n再 会\n", ":3: differs"), ("你 好\n", "has 1 lines.* 2")]
)
def test_an_output_must_have_the_gold_text(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_output(saved(text), ["你好", "再见"])


@given(st.integers(0, 300), st.integers(1, 100))
def test_a_sample_is_the_densest_even_one_that_fits(count, budget):
    stride = next(2**n for n in range(10) if len(range(0, count, 2**n)) <= budget)
    assert sample(range(count), lambda _: 1, budget) == list(range(0, count, stride))
