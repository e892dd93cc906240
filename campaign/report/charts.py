"""Where numbers fall on a chart. The templates do the drawing."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from campaign.report.model import Gains, HeatMap
from campaign.tables.model import Entry

MARGIN = 0.04
STEPS = 7
"""The most steps into which an axis divides the range of its values."""


class Axis:
    """A scale with round ticks that covers some values. Call it for a position from 0 to 1."""

    def __init__(self, values: Iterable[float]):
        ordered = sorted(values)
        low, high = ordered[0], ordered[-1]
        margin = (high - low) * MARGIN if high - low > 1e-9 else 0.01
        self._low, self._high = low, high = low - margin, high + margin
        power = floor(log10((high - low) / STEPS))
        step = next(s for n in (1, 2, 5, 10) if (s := n * 10.0**power) * STEPS >= high - low)
        self.ticks = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
        digits = max(0, -floor(log10(step) + 1e-9))
        self.labels = [f"{tick:.{digits}f}" for tick in self.ticks]

    def __call__(self, value: float) -> float:
        return round((value - self._low) / (self._high - self._low), 4)


class Bar(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float] | None
    entry: Entry


def gain_bars(gains: Gains) -> list[Bar]:
    """A bar for each row that has a gain, labelled with what tells the rows apart."""
    table = gains.table
    rows = [row for group in table.groups() for row in group]
    telling = [n for n in range(table.labels()) if len({row[n].text for row in rows}) > 1]
    bars = []
    for cells, entries in zip(table.cells(), rows, strict=True):
        value, _, interval = cells[gains.column]
        if value is not None and not isinstance(value, str):
            label = " · ".join(entries[n].text for n in telling or range(table.labels()))
            bars.append(Bar(label, value, interval, entries[gains.column]))
    return bars


def gain_axis(bars: Sequence[Bar]) -> Axis:
    return Axis([0, *(end for bar in bars for end in (bar.value, *(bar.interval or ())))])


def heats(heat_map: HeatMap) -> dict[tuple[int, int], float]:
    """By row and column, from 0 for the worst number to 1 for the best."""
    table = heat_map.table
    merits = {
        (row, n): -cell.value if table.columns[n].better == "lower" else cell.value
        for row, cells in enumerate(table.cells())
        for n, cell in enumerate(cells)
        if n >= table.labels() and cell.value is not None and not isinstance(cell.value, str)
    }
    worst, best = min(merits.values(), default=0), max(merits.values(), default=0)
    return {at: round((merit - worst) / (best - worst or 1), 3) for at, merit in merits.items()}
