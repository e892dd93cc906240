"""What a table says, apart from how any format draws it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

ARROWS = {"higher": "↑", "lower": "↓"}

# Control characters, line separators, lone surrogates and the overrides of writing direction.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with whatever would steer a terminal spelt out, as in `\\x1b`."""
    return _UNPRINTABLE.sub(
        lambda match: " " if match[0].isspace() else ascii(match[0])[1:-1], text
    )


class Column(NamedTuple):
    title: str
    format: str = ""
    """How numbers are written, such as ".4f", "+.2f" or ",d". Empty for a column of text."""
    better: Literal["higher", "lower"] | None = None
    """The way that the column points. If it has one, its best values are marked."""


class Cell(NamedTuple):
    value: str | float | None
    """None stands for a value that is missing."""
    mark: str = ""
    """A significance mark such as "*", "**" or "†", which a note of the table should explain."""
    interval: tuple[float, float] | None = None


class Entry(NamedTuple):
    """A cell as people read it. Its strings are printable, and not yet escaped for a format."""

    text: str
    mark: str
    interval: str
    best: bool


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell | str | float | None]]
    """A bare value stands for a `Cell` with no mark or interval."""
    notes: Sequence[str] = ()
    grouped: bool = False
    """Whether rows that begin alike form a group, ruled off and with its own best values."""

    def cells(self) -> list[list[Cell]]:
        return [[c if isinstance(c, Cell) else Cell(c) for c in row] for row in self.rows]

    def groups(self) -> list[list[list[Entry]]]:
        """The rows as people read them, group by group."""
        groups = groupby(self.cells(), key=lambda row: row[0].value if self.grouped else None)
        return [self._entries(list(rows)) for _, rows in groups]

    def panels(self, widths: Sequence[int], room: int) -> list[list[int]]:
        """Column numbers dealt into as few and as even panels as fit `room`.

        Each panel repeats the columns that name the rows, and has at least one other.
        """
        labels, rest = list(range(self.labels())), range(self.labels(), len(self.columns))
        room -= sum(widths[column] for column in labels)
        panels = list(_fill(rest, widths, room))
        while room > 0 and len(tighter := list(_fill(rest, widths, room - 1))) == len(panels):
            panels, room = tighter, room - 1
        return [labels + panel for panel in panels]

    def labels(self) -> int:
        """How many leading columns name the rows: a rank, if any, and the text that follows it."""
        numeric = (n for n, column in enumerate(self.columns) if n and column.format)
        return next(numeric, 1)

    def _entries(self, rows: list[list[Cell]]) -> list[list[Entry]]:
        by_column = zip(self.columns, zip(*rows, strict=True), strict=True)
        columns = [_column_entries(column, cells) for column, cells in by_column]
        return [list(row) for row in zip(*columns, strict=True)]


def _fill(columns: range, widths: Sequence[int], room: int) -> Iterator[list[int]]:
    panel: list[int] = []
    for column in columns:
        if panel and sum(widths[n] for n in (*panel, column)) > room:
            yield panel
            panel = []
        panel.append(column)
    yield panel


def _column_entries(column: Column, cells: Sequence[Cell]) -> list[Entry]:
    """Values that are written alike tie for best, and a lone value is not best."""

    def write(value: str | float | None) -> str:
        if value is None:
            return "-"
        return printable(value) if isinstance(value, str) else format(value, column.format)

    numbers = [c.value for c in cells if c.value is not None and not isinstance(c.value, str)]
    best = None
    if column.better and len(numbers) > 1:
        best = write(max(numbers) if column.better == "higher" else min(numbers))
    return [
        Entry(
            text=write(value),
            mark=printable(mark),
            interval=f"[{write(interval[0])}, {write(interval[1])}]" if interval else "",
            best=write(value) == best,
        )
        for value, mark, interval in cells
    ]
