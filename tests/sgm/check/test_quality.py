import random

import pytest

from sgm import match, read_references, read_source
from sgm.check.quality import quality_warnings
from sgm.check.shifts import Shift, find_shifts
from sgm.reader import from_lines


def warnings(sources, outputs):
    pairs = zip(from_lines(sources, "a").segments, from_lines(outputs, "b").segments, strict=True)
    return list(quality_warnings(list(pairs)))


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("今天不下雨。", " ", "empty"),
        ("今天不下雨。", "今天不下雨。", "untranslated"),
        ("It is not raining.", "It is not raining.", "untranslated"),
        ("今天不下雨。", "It does not 下雨 today.", "Chinese characters"),
        ("今天不下雨。", "It is not raining .", "tokenized"),
        ("It is not raining.", "今天 不 下雨 。", "tokenized"),
        ("今天不下雨。", "it is not raining.", "lower-cased"),
        ("今天不下雨。", "It is not rain@@ ing.", "subword"),
        ("今天不下雨。", "It is not <unk>.", "unknown-word"),
        ("今天不下雨。", "It isn&apos;t raining.", "escaped twice"),
        ("今天不下雨。", "It isn\ufffdt raining.", "wrong encoding"),
        ("今天不下雨。", "It is not\xa0raining.", "no-break"),
    ],
)
def test_warning(source, output, message):
    (warning,) = warnings([source], [output])
    assert message in warning.message and warning.line == 1


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("", ""),
        ("New York", "New York"),
        ("https://example.org/a/b", "https://example.org/a/b"),
        ("Really? Well ...", "Vraiment ? Eh bien ..."),
        ("Use ls to list the files", "使用 ls 列出文件"),
        ("Last year I showed two slides", "去年我给各位展示了 两张幻灯片"),
        ("Ten km? No.", "10\xa0km\xa0? Non."),
        ("写成 &amp;", "Write &amp;"),
    ],
)
def test_ordinary_text_gives_none(source, output):
    assert warnings([source], [output]) == []


def test_shift_between_a_lost_and_an_added_line():
    lengths = random.Random(0).choices(range(3, 60), k=100)
    sources, outputs = ["字" * n for n in lengths], ["Word " * n for n in lengths]
    assert find_shifts(sources, outputs) == []
    shifted = [*outputs[:30], *outputs[31:70], "Word " * 200, *outputs[70:]]
    ((start, stop, offset),) = find_shifts(sources, shifted)
    assert (start, stop, offset) == (pytest.approx(30, abs=1), pytest.approx(69, abs=1), 1)
    assert find_shifts(sources, outputs[-2:] + outputs[:-2])[-1] == Shift(2, 100, -2)
    assert "shifted" in warnings(sources, shifted)[0].message


def test_a_chance_fit_of_the_last_few_lines_is_no_shift():
    lengths = [*random.Random(0).choices(range(3, 60), k=100), 10, 30, 10]
    outputs = ["Word " * n for n in (*lengths[:-2], 10, 30)]
    assert find_shifts(["字" * n for n in lengths], outputs) == []


def test_real_references_are_not_called_shifted_tokenized_or_lower_cased(shared):
    paths = sorted(shared.glob("*/*/test-src.xml"))
    assert paths
    for path in paths:
        source = read_source(path)
        for reference in read_references(path.with_name("test-ref.xml")):
            found = warnings(source.texts, match(reference, source))
            assert not [
                each for each in found if "still" in each.message or "shift" in each.message
            ]
