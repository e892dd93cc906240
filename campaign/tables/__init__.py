"""One table model, rendered for the terminal, Markdown, CSV and LaTeX.

A rendering is imported when it is asked for, since `campaign score` must start fast.
"""

from importlib import import_module
from typing import Literal

from campaign.tables.model import Cell, Column, Table

__all__ = ["SUFFIXES", "Cell", "Column", "Format", "Table", "render", "show"]

Format = Literal["markdown", "csv", "latex"]

SUFFIXES: dict[Format, str] = {"markdown": ".md", "csv": ".csv", "latex": ".tex"}


def render(table: Table, format: Format) -> str:
    """The text of a file that holds `table`. It ends with a newline."""
    text: str = import_module(f"campaign.tables.{format}").render(table)
    return text


def show(*tables: Table, format: Format | Literal["table"] = "table") -> None:
    """Print tables with a blank line between them. "table" is the terminal's rendering."""
    if format == "table":
        from campaign.tables import terminal

        terminal.show(tables)
    else:
        print("\n".join(render(table, format) for table in tables), end="")
