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

    def __init__(self, values: Iterable[float], percent: bool = False):
        ordered = sorted(values) or [0]
        low, high = ordered[0], ordered[-1]
        margin = (high - low) * MARGIN if high - low > 1e-9 else 0.01
        self._low, self._high = low, high = low - margin, high + margin
        power = floor(log10((high - low) / STEPS))
        step = next(s for n in (1, 2, 5, 10) if (s := n * 10.0**power) * STEPS >= high - low)
        self.ticks = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
        digits = max(0, -floor(log10(step * (100 if percent else 1)) + 1e-9))
        self.labels = [format(tick, f".{digits}{'%' if percent else 'f'}") for tick in self.ticks]

    def __call__(self, value: float) -> float:
        return round((value - self._low) / (self._high - self._low), 4)


class Bar(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float] | None
    entry: Entry
    good: bool


def gain_bars(gains: Gains) -> list[Bar]:
    table = gains.table
    lower_is_better = table.columns[gains.column].better == "lower"
    rows = [row for group in table.groups() for row in group]
    bars = []
    for cells, entries in zip(table.cells(), rows, strict=True):
        value, _, interval = cells[gains.column]
        if value is not None and not isinstance(value, str):
            label = " ".join(entry.text for entry in entries[: table.labels()])
            good = (value < 0) == lower_is_better
            bars.append(Bar(label, value, interval, entries[gains.column], good))
    return bars


def gain_axis(bars: Sequence[Bar], number_format: str) -> Axis:
    ends = (end for bar in bars for end in (bar.value, *(bar.interval or ())))
    return Axis([0, *ends], percent=number_format.endswith("%"))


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
