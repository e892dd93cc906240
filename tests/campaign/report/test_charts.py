import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.report.charts import Axis, heats
from campaign.report.model import HeatMap
from campaign.tables import Column, Table


def test_ticks_are_round():
    assert Axis([0.213, 0.268]).labels == ["0.22", "0.23", "0.24", "0.25", "0.26", "0.27"]
    assert Axis([-3, 8]).labels == ["-2", "0", "2", "4", "6", "8"]


@given(st.lists(st.floats(-100, 100), min_size=1))
def test_an_axis_holds_its_values_and_tells_its_ticks_apart(values):
    axis = Axis(values)
    assert all(0 <= axis(value) <= 1 for value in [*values, *axis.ticks])
    assert 2 <= len(set(axis.labels)) == len(axis.ticks) <= 8


@pytest.mark.parametrize(("better", "expected"), [("higher", [0, 1, 0.5]), ("lower", [1, 0, 0.5])])
def test_the_best_cell_is_hottest(better, expected):
    columns = [Column("n"), Column("a", "d", better), Column("b", "d", better)]
    table = Table("", columns, [["10", 1, 5], ["30", 3, None]])
    assert heats(HeatMap(table)) == dict(zip([(0, 1), (0, 2), (1, 1)], expected, strict=True))
