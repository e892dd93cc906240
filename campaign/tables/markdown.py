"""Tables as GitHub-flavoured Markdown."""

import re

from campaign.tables.model import ARROWS, Column, Entry, Table, printable

# An underscore between letters or digits opens no emphasis, so it can stay as it is.
_INLINE = re.compile(r"[\\`*\[\]<>|~&$#]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


def render(table: Table) -> str:
    rows = [
        [_heading(column) for column in table.columns],
        ["---:" if column.format else ":---" for column in table.columns],
        *([_cell(entry) for entry in row] for group in table.groups() for row in group),
    ]
    blocks = [f"### {_escape(table.title)}"] if table.title else []
    blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    blocks.extend(_BLOCK_START.sub(r"\1\\\2", _escape(note.strip())) for note in table.notes)
    return "\n\n".join(blocks) + "\n"


def _escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", printable(text))


def _heading(column: Column) -> str:
    return _escape(column.title) + (f" {ARROWS[column.better]}" if column.better else "")


def _cell(entry: Entry) -> str:
    text = f"**{_escape(entry.text)}**" if entry.best else _escape(entry.text)
    return f"{text}{_escape(entry.mark)} {_escape(entry.interval)}".rstrip()
