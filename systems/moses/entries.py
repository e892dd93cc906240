"""The lines of Moses's tables in text form, read a block at a time and by column."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError, read_lines
from systems.arrays import Doubles, Flags

_BLOCK = 2000
_FLOOR = -100.0
"""Moses's logarithm of 0."""


class Entries(NamedTuple):
    path: Path
    lines: Sequence[int]
    sources: Sequence[str]
    targets: Sequence[str]
    scores: Doubles
    """The logarithms of the probabilities."""
    links: Sequence[str]

    def require(self, sound: Flags, message: str) -> None:
        """Refuse the first entry that is not `sound`."""
        if not sound.all():
            raise InputError(message, self.path, self.lines[int(sound.argmin())])


def read_entries(path: Path, scores: int) -> Iterator[Entries]:
    """The lines of a table that has so many `scores`. The last block is short, or even empty."""
    if not path.exists() and (zipped := path.with_name(path.name + ".gz")).exists():
        path = zipped
    lines = read_lines(path)
    for first in count(1, _BLOCK):
        block = list(islice(lines, _BLOCK))
        numbers = [number for number, line in enumerate(block, first) if line.strip()]
        yield _parse(path, numbers, [block[number - first] for number in numbers], scores)
        if len(block) < _BLOCK:
            return


def _parse(path: Path, numbers: list[int], lines: list[str], scores: int) -> Entries:
    columns = list(zip_longest(*(line.split("|||", 4) for line in lines), fillvalue=""))
    sources, targets, values, links, *_ = columns + [("",) * len(lines)] * 4
    source_sides, target_sides = ([side.strip(" ") for side in each] for each in (sources, targets))
    entries = Entries(path, numbers, source_sides, target_sides, _logarithms(values, scores), links)
    sound = np.isfinite(entries.scores).all(axis=1) & np.fromiter(map(bool, source_sides), bool)
    expected = f"expected source ||| target ||| {scores} probabilities"
    entries.require(sound, f"{expected}; check num-features and the file")
    return entries


def _logarithms(rows: Sequence[str], width: int) -> Doubles:
    """A row that is not `width` probabilities gives values that are not finite."""
    if rows and all(map(str.strip, rows)):
        try:
            probabilities = np.loadtxt(rows, comments=None, ndmin=2).reshape(len(rows), width)
        except ValueError:
            pass
        else:
            with np.errstate(divide="ignore", invalid="ignore"):
                return np.maximum(np.log(probabilities), _FLOOR)
    if len(rows) > 1:
        return np.vstack([_logarithms([row], width) for row in rows])
    return np.full((len(rows), width), np.nan)
