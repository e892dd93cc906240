from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems import shards
from systems.kind import Text
from systems.text import batches, memo
from systems.text.duplicates import Seen
from systems.text.recaser import step as recaser_step
from systems.text.steps import TextSettings, plan_overlap, plan_text

GOOD = [("你好", "hello"), ("你好", "hi"), ("走！", "Go away now!"), ("2020", "2020")]
LONG = "这是一个足够长的句子，两份材料不会碰巧都有它。"
DEV = [("谢谢", "Thank you."), (LONG, "No two texts would share so long a sentence by chance.")]
BAD = {
    "empty": [("", "thanks"), ("再见", " \u200b")],
    "duplicate": [("你好 ", "hello")],
    "garbled": [("你\ufffd好", "hello"), ("咖啡", "cafÃ©"), ("ä½\xa0å¥½ä¸–ç•Œ", "hello world")],
    "wrong language": [
        ("this is not Chinese", "this is English"),
        ("你好世界", "你好 世界"),
        ("これはペンです", "This is a pen"),
        ("我不知道", "Je ne sais pas"),
    ],
    "length ratio": [("好", "This goes on for much longer than the other side of the pair does")],
    "too long": [("好，" * 70, "good, " * 70), ("好" * 6000, "good " * 4000)],
    "in dev": [
        ("谢谢", "thank you ."),
        (LONG, "This is another translation of the long sentence."),
    ],
}


@pytest.mark.parametrize("reason", BAD)
def test_bad_pairs_are_dropped_on_both_sides_and_counted(workshop, reason):
    prepared = workshop.prepare(workshop.task([*GOOD[:2], *BAD[reason], *GOOD[2:]], dev=DEV))
    assert {k: n for k, n in prepared.facts["cleaning"].items() if n} == {reason: len(BAD[reason])}
    assert prepared.lines("source") == ["你好", "你好", "走 ！", "$YEAR"]
    assert prepared.lines("target") == ["hello", "hi", "go away now !", "$YEAR"]
    kept = [0, 1, 2 + len(BAD[reason]), 3 + len(BAD[reason])]
    assert np.load(prepared.parallel / "lines.npy").tolist() == kept
    assert prepared.facts["corpus"]["source"] == {"sentences": 4, "words": 5, "vocabulary": 4}


@pytest.mark.parametrize(
    ("reason", "switch"),
    [
        ("duplicate", {"duplicates": False}),
        ("garbled", {"noise": False}),
        ("length ratio", {"max_ratio": 99}),
        ("in dev", {"dev": False}),
    ],
)
def test_cleaning_can_be_switched_off(workshop, reason, switch):
    prepared = workshop.prepare(workshop.task(GOOD + BAD[reason], dev=DEV), cleaning=switch)
    assert not any(prepared.facts["cleaning"].values())


def test_nothing_left_is_an_error_that_gives_the_reasons(workshop):
    with pytest.raises(InputError, match=r"0\.txt.*no training text \(wrong language: 1\)"):
        workshop.prepare(workshop.task([("we have swapped them", "我们弄反了")]))


def test_monolingual_text_is_cleaned_and_generalised(workshop):
    lines = ["It cost $5 in May.", "", "It cost $5 in May.", "=== 1 2 3 ===", "Thank you."]
    prepared = workshop.prepare(workshop.task(monolingual=lines, dev=DEV))
    assert (prepared.monolingual / "target.txt").read_text() == "it cost $MONEY in $MONTH .\n"
    dropped = {reason for reason, n in prepared.facts["monolingual_cleaning"].items() if n}
    assert dropped == {"empty", "duplicate", "garbled", "in dev"}


def test_monolingual_chinese_is_split_like_the_parallel_text(workshop):
    task = workshop.task([("in Beijing", "在北京")], ("en", "zh"), monolingual=["北京大学"])
    assert (workshop.prepare(task).monolingual / "target.txt").read_text("utf-8") == "北京 大 学\n"


PAIR = ("他說GDP在2013年增长了7%，达到30多万。", "He didn't say GDP grew 7% in 2013, to 300,000.")
SOURCE = "他 说 $NAME 在 $YEAR 年 增长 了 $PERCENT ， 达到 $NUMBER 多 。"
TARGET = "he did n't say $NAME grew $PERCENT in $YEAR , to $NUMBER ."


@pytest.mark.parametrize(
    ("settings", "source", "target"),
    [
        ({}, SOURCE, TARGET),
        ({"contractions": False}, SOURCE, TARGET.replace("did n't", "didn't")),
        ({"pass_through": False}, SOURCE.replace("$NAME", "gdp"), TARGET.replace("$NAME", "gdp")),
        ({"simplify": False}, SOURCE.replace("说", "說"), TARGET),
        ({"min_word_count": 2}, SOURCE.replace("增长", "增 长").replace("达到", "达 到"), TARGET),
        (
            {"segmenter": "characters"},
            SOURCE.replace("增长", "增 长").replace("达到", "达 到"),
            TARGET,
        ),
        (
            {"entities": False},
            "他 说 $NAME 在 2013 年 增长 了 7 % ， 达到 30 多万 。",
            "he did n't say $NAME grew 7 % in 2013 , to 300,000 .",
        ),
        ({"pretokenized": True}, PAIR[0].replace("說", "说").lower(), PAIR[1].lower()),
    ],
)
def test_switches(workshop, settings, source, target):
    prepared = workshop.prepare(workshop.task([PAIR]), **settings)
    assert (prepared.lines("source"), prepared.lines("target")) == ([source], [target])
    assert prepared.model.prepare(PAIR[0]).tokens == source.split()


def test_the_adaptive_segmenter_cuts_training_and_new_text(workshop):
    task = workshop.task([("我们喜欢春天", "We like spring")], segmented=["我们喜 欢春天"] * 200)
    adaptive = {"voices": ["plain"], "weights": [1]}
    prepared = workshop.prepare(task, segmenter="adaptive", adaptive=adaptive)
    assert prepared.lines("source") == ["我们喜 欢春天"]
    assert prepared.model.prepare("我们喜欢春天").tokens == ["我们喜", "欢春天"]


def test_corpora_do_not_depend_on_settings_for_output(workshop):
    def identity(step):
        return {k: identity(v) if hasattr(v, "function") else v for k, v in step.arguments.items()}

    task = workshop.task()
    one = plan_text(task, TextSettings())
    other = plan_text(task, TextSettings(recasing="none", romanise=False, unknown_words="keep"))
    assert identity(one.parallel) == identity(other.parallel)


def test_overlap_with_a_test_set(workshop):
    test = Text("test", ("我们 喜欢北京的春天。", "别的句子。", ""))
    workshop.run(plan_overlap(workshop.task(), TextSettings(), test))
    assert workshop.facts["overlap"] == {"segments": 3, "in_training": 1}


def test_processes_give_the_same_corpus(workshop, monkeypatch):
    monkeypatch.setattr(batches, "SHARD", 40)
    monkeypatch.setattr(shards, "FEW_SHARDS", 1)
    pairs = [(f"我们有{n % 9}本书{'吗' * (n % 9)}", f"We have {n % 9} books") for n in range(14)]
    alone, together = (workshop.prepare(workshop.task(pairs), threads) for threads in (1, 2))
    assert alone.facts["cleaning"]["duplicate"] == 5
    assert (alone.facts, alone.lines("source")) == (together.facts, together.lines("source"))


@given(st.lists(st.lists(st.integers(0, 30) | st.just(2**64 - 1))))
def test_seen_agrees_with_a_set(batches):
    seen, plain = Seen(), set()
    for batch in batches:
        expected = []
        for value in batch:
            expected.append(value not in plain)
            plain.add(value)
        assert seen.add(np.array(batch, np.uint64)).tolist() == expected


def test_a_full_memo_starts_afresh(monkeypatch):
    monkeypatch.setattr(memo, "CAPACITY", 2)
    shouts = memo.Memo(str.upper)
    assert shouts.each("a b  a c d b") == "A B A C D B"
    assert len(shouts) <= 2


def test_the_recaser_samples_all_of_a_large_corpus(workshop, monkeypatch):
    monkeypatch.setattr(recaser_step, "MAX_BYTES", 300)
    names = [f"{first}{second}x" for first in "BCDFGHJKLM" for second in "aeiou"]
    task = workshop.task(monolingual=[f"We went to {name} today." for name in names])
    known = list(map(workshop.prepare(task).model.recaser.knows, map(str.lower, names)))
    assert sum(known) <= 13
    assert all(any(known[start : start + 10]) for start in range(0, 50, 10))


def test_a_corpus_that_loses_most_of_its_lines_is_named(workshop):
    good, swapped = workshop.task(), workshop.task([("we have swapped them", "我们弄反了")])
    assert "notice" not in workshop.prepare(good).facts
    facts = workshop.prepare(replace(good, parallel=swapped.parallel + good.parallel)).facts
    assert facts["notice"].startswith("left out 1 of the 1 lines of 2.txt;")
