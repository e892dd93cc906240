"""Reading Moses's tables by blocks, and naming the line of a fault."""

import math

import numpy as np
import pytest

from sgm import InputError
from systems.corpus import numbering
from systems.moses import entries
from systems.moses.tables import read_reordering, read_table
from systems.rules.grammar import FIRST_GAP, LEFT_EDGE, RIGHT_EDGE, SECOND_GAP

RULES = [
    "a [X] ||| x y [X] ||| 0.5 ||| 0-0",
    "a [X] ||| [X] ||| 0 |||",
    "",
    "[X][X] a [X][X] [X] ||| [X][X] x [X][X] [X] ||| 1 ||| 0-2 1-1 2-0 ||| 3 3",
    "a [X][X] b [X] ||| [X][X] y [X] ||| 1 ||| 1-0",
]


def read(tmp_path, lines, reordering=None):
    (tmp_path / "table").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    ids = numbering(()), numbering(())
    return read_table(tmp_path / "table", 1, reordering, ids), *map(list, ids)


@pytest.mark.parametrize("block", [1, 2, 5, 100])
def test_rules_are_the_same_in_blocks_of_any_size(tmp_path, monkeypatch, block):
    monkeypatch.setattr(entries, "_BLOCK", block)
    table, source_words, target_words = read(tmp_path, RULES)

    def spell(symbols, counts, vocabulary):
        parts = np.split(symbols, np.cumsum(counts)[:-1])
        return [[vocabulary[each] if each >= 0 else each for each in part] for part in parts]

    skeletons = spell(table.symbols, table.symbol_counts, source_words)
    of_rule = np.arange(len(skeletons)).repeat(table.rule_counts)
    assert [skeletons[n] for n in of_rule] == [["a"], ["a"], ["a"], ["a", FIRST_GAP, "b"]]
    assert table.edges[of_rule].tolist() == [0, 0, LEFT_EDGE + RIGHT_EDGE, 0]
    targets = spell(table.words, table.word_counts, target_words)
    assert targets == [["x", "y"], [], [SECOND_GAP, "x", FIRST_GAP], [FIRST_GAP, "y"]]
    assert table.scores.ravel() == pytest.approx([math.log(0.5), -100, 0, 0])


def test_phrases_take_their_orientations_and_have_no_marks(tmp_path):
    (tmp_path / "lr").write_text("a ||| [X][X] ||| " + "0.5 " * 6)
    lines = ["a ||| y ||| 1", "a ||| [X][X] ||| 1"]
    table, _, target_words = read(tmp_path, lines, read_reordering(tmp_path / "lr"))
    assert [target_words[word] for word in table.words] == ["y", "[X][X]"]
    assert np.exp(table.reordering) == pytest.approx(np.array([[1] * 6, [0.5] * 6]))


@pytest.mark.parametrize("reordering", [None, read_reordering(None)], ids=["rules", "phrases"])
def test_a_table_may_be_empty(tmp_path, reordering):
    assert not any(map(len, read(tmp_path, [], reordering)[0]))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f"a [X] ||| x [X] ||| {p}", "expected source") for p in ("", "1 1", "-1", "inf", "p")),
        ("a [X]", "expected source"),
        (" ||| x [X] ||| 1", "expected source"),
        ("a [S] ||| x [X] ||| 1", "only hierarchical rules"),
        ("a [X] ||| ||| 1", "only hierarchical rules"),
        ("a [X] ||| [X][NP] [X] ||| 1", "only hierarchical rules"),
        ("[X][X] [X] ||| [X][X] [X] ||| 1", "a source side needs a word"),
        ("a [X][X] [X][X] [X] ||| [X][X] [X][X] [X] ||| 1", "a source side needs a word"),
        ("a [X][X] [X] ||| x [X] ||| 1", "the two sides must"),
        ("[X][X] a [X][X] [X] ||| [X][X] [X][X] [X] ||| 1 ||| 0-0", "the links must pair"),
    ],
)
def test_a_fault_is_refused_with_its_line(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(entries, "_BLOCK", 4)
    with pytest.raises(InputError, match=f"table:6: {message}"):
        read(tmp_path, [*RULES, line, *RULES])
