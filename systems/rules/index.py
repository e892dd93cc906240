"""An aligned corpus, indexed so that rules can be read off it on demand (Lopez 2008)."""

from pathlib import Path
from typing import NamedTuple

from systems.arrays import Ints, Longs, Records, load_arrays, record

DEPTH = 12
"""Suffixes are sorted by so many words, which is the longest phrase that can be looked up."""
UNALIGNED = -1

TOKEN = record(low="i4", high="i4", lexical="f4")
"""The first and the last position that a word is linked to, and its log lexical weight given those
words (Koehn, Och and Marcu 2003). A boundary is linked to the matching boundary. An unaligned word
has `UNALIGNED` as `high` and the greatest integer as `low`."""


class Side(NamedTuple):
    words: Ints
    suffixes: Ints
    first: Longs
    """For each word, the first suffix that starts with it."""
    tokens: Records
    """A row for each position, and a column for each alignment."""


class Index(NamedTuple):
    source: Side
    target: Side

    @classmethod
    def load(cls, folder: Path) -> "Index":
        return cls(load_arrays(Side, folder / "source"), load_arrays(Side, folder / "target"))
