"""Tables for the terminal. One that is too wide continues below, with its row names repeated.

Rich's own tables would squeeze the numbers instead, and take longer to import than BLEU to score.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import typer
from rich.cells import cell_len, chop_cells

from campaign.tables.model import ARROWS, Column, Entry, Table, printable

GAP = 2

# A line may end after a space, or after the bar between the fields of a signature.
_WORD = re.compile(r"[^ |]*[ |]?")


class Box(NamedTuple):
    """The lines of one cell."""

    lines: list[str]
    bold: bool = False


def show(tables: Sequence[Table]) -> None:
    width = shutil.get_terminal_size().columns
    styled = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    typer.echo("\n".join(render(table, width, styled) for table in tables), nl=False)


def render(table: Table, width: int = 80, styled: bool = False) -> str:
    """`table` within `width` cells. Unless `styled`, all but the table's own text is ASCII."""
    blocks = list(_panels(table, width, styled))
    title = _wrap(printable(table.title), width) if table.title else []
    blocks[0][:0] = [typer.style(line, bold=True) if styled else line for line in title]
    notes = list(table.notes)
    lower = [column.title for column in table.columns if column.better == "lower"]
    if lower and not styled:
        notes.insert(0, f"Lower is better for {', '.join(lower)}.")
    if lines := [line for note in notes for line in _wrap(printable(note), width)]:
        blocks.append([typer.style(line, dim=True) if styled else line for line in lines])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _panels(table: Table, width: int, styled: bool) -> Iterator[list[str]]:
    groups = table.groups()
    entries = [row for group in groups for row in group]
    limit = max(8, width // (table.labels() + 1) - GAP)
    columns = [
        _boxes(column, [row[n] for row in entries], limit, styled)
        for n, column in enumerate(table.columns)
    ]
    widths = [max(cell_len(line) for box in boxes for line in box.lines) for boxes in columns]
    for panel in table.panels([cells + GAP for cells in widths], width + GAP):
        layout = [(widths[n], bool(table.columns[n].format)) for n in panel]
        rows = (_row(boxes, layout) for boxes in zip(*(columns[n] for n in panel), strict=True))
        rule = ("─" if styled else "-") * (sum(widths[n] + GAP for n in panel) - GAP)
        lines = next(rows)
        for group in groups:
            lines.append(typer.style(rule, dim=True) if styled else rule)
            lines.extend(line for _ in group for line in next(rows))
        yield lines


def _boxes(column: Column, entries: list[Entry], limit: int, styled: bool) -> list[Box]:
    """A column's heading and cells. Marks hang to the right of the digits; intervals go below."""
    hang = max((cell_len(entry.mark) for entry in entries), default=0) if column.format else 0
    arrow = ARROWS[column.better] if column.better and styled else ""
    boxes = [Box(_wrap(printable(column.title) + arrow, limit), styled)]
    for entry in entries:
        lines = _wrap(entry.text + entry.mark, limit)
        lines[-1] += " " * (hang - cell_len(entry.mark))
        if entry.interval:
            lines.append(entry.interval)
        boxes.append(Box(lines, styled and entry.best))
    return boxes


def _row(boxes: Sequence[Box], layout: list[tuple[int, bool]]) -> list[str]:
    lines = []
    for texts in zip_longest(*(box.lines for box in boxes), fillvalue=""):
        cells = []
        for text, box, (width, right) in zip(texts, boxes, layout, strict=True):
            padding = " " * (width - cell_len(text))
            shown = typer.style(text, bold=True) if box.bold else text
            cells.append(padding + shown if right else shown + padding)
        lines.append((" " * GAP).join(cells).rstrip())
    return lines


def _wrap(text: str, width: int) -> list[str]:
    """At least one line, and none wider than `width`, though a Chinese character takes two."""
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for word in _WORD.findall(text):
        for part in chop_cells(word, width):
            if cell_len(lines[-1] + part.rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]
