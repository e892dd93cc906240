import csv

import pytest

from campaign.tables import Column, Table, render


def parse(table):
    return list(csv.reader(render(table, "csv").splitlines()))


def test_intervals_and_marks_have_their_own_columns(results):
    header, _, second, *_ = parse(results)
    assert header[1:5] == ["BLEU5-SBP", "BLEU5-SBP low", "BLEU5-SBP high", "BLEU5-SBP mark"]
    assert second[:5] == ["[bold]", str(0.2 + 0.01), "0.1", "0.3", "*"]


@pytest.mark.parametrize("formula", ["=1+1", "+x", "-x", "@x", " =1"])
def test_formulas_are_text_and_negative_numbers_are_numbers(formula):
    table = Table("", [Column(formula), Column("gain", "+.1f")], [[formula, -0.25]])
    assert parse(table) == [[f"'{formula}", "gain"], [f"'{formula}", "-0.25"]]
