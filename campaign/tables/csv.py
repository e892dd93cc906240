"""Tables as CSV: a header and unrounded values, with marks and intervals in columns of their own.

The title and notes are left out, so that any program can read the file.
"""

import csv
import io

from campaign.tables.model import Cell, Column, Table, printable

Field = str | float | None


def render(table: Table) -> str:
    rows = table.cells()
    columns = [
        fields
        for n, column in enumerate(table.columns)
        for fields in _columns(column, [row[n] for row in rows])
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(map(_inert, fields) for fields in zip(*columns, strict=True))
    return text.getvalue()


def _columns(column: Column, cells: list[Cell]) -> list[list[Field]]:
    """The CSV columns for one of the table's, each beginning with its header."""
    columns: list[list[Field]] = [[column.title, *(cell.value for cell in cells)]]
    if any(cell.interval for cell in cells):
        for end, name in enumerate(("low", "high")):
            ends = (cell.interval[end] if cell.interval else None for cell in cells)
            columns.append([f"{column.title} {name}", *ends])
    if any(cell.mark for cell in cells):
        columns.append([f"{column.title} mark", *(cell.mark for cell in cells)])
    return columns


def _inert(field: Field) -> Field:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if not isinstance(field, str):
        return field
    text = printable(field)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
