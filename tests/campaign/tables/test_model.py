import subprocess
import sys

import pytest

from campaign.tables import Column, Table
from campaign.tables.model import printable


def best(table):
    return [row[-1].best for group in table.groups() for row in group]


@pytest.mark.parametrize(
    ("better", "values", "expected"),
    [
        ("higher", [0.1, 0.3, 0.2], [False, True, False]),
        ("lower", [0.1, 0.3, 0.2], [True, False, False]),
        (None, [0.1, 0.3], [False, False]),
        ("higher", [0.301, 0.304, 0.2], [True, True, False]),
        ("lower", [None, "failed", 0.3, 0.2], [False, False, False, True]),
        ("higher", [0.3, None], [False, False]),
    ],
)
def test_best_values(better, values, expected):
    assert best(Table("", [Column("score", ".2f", better)], [[v] for v in values])) == expected


def test_each_group_has_its_own_best():
    columns = [Column("task"), Column("score", "d", "higher")]
    rows = [["ce", 1], ["ce", 2], ["ec", 4], ["ec", 3]]
    assert best(Table("", columns, rows, grouped=True)) == [False, True, True, False]


def test_panels_are_even_and_repeat_the_rank_and_name():
    columns = [Column("#", "d"), Column("name"), *[Column("score", ".2f")] * 4]
    panels = Table("", columns, []).panels([5, 5, 10, 10, 10, 10], room=45)
    assert panels == [[0, 1, 2, 3], [0, 1, 4, 5]]


def test_control_characters_are_spelt_out():
    assert printable("a\x1b[2J\nb\u202e") == "a\\x1b[2J b\\u202e"


def test_importing_tables_loads_no_rendering():
    code = "import sys, campaign.tables; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {m for m in modules if m.startswith(("campaign.tables.", "rich"))} == {
        "campaign.tables.model"
    }
