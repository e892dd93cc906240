"""Finding stretches of output that are shifted against the source.

A translation's length follows its source's (Gale and Church 1993). Each output segment is given
an offset into the source, by a Viterbi search in which a misfit in length costs, and so does a
change of offset.
"""

from collections.abc import Sequence
from itertools import groupby
from math import log
from typing import NamedTuple

OFFSETS = (0, 1, -1, 2, -2, 3, -3)
# Lengths are compared as logarithms, after adding this share of the mean to calm short segments.
_SMOOTHING = 0.2
_MAX_MISFIT = 0.7
# What each shifted segment and each change of offset cost, chosen on development sets.
_SHIFT_COST = 0.03
_CHANGE_COST = 0.8


class Shift(NamedTuple):
    """Each output `i` in `range(start, stop)` seems to translate source `i + offset`."""

    start: int
    stop: int
    offset: int


def find_shifts(sources: Sequence[str], outputs: Sequence[str]) -> list[Shift]:
    shifts, start = [], 0
    for offset, run in groupby(_best_offsets(misfits(sources, outputs))):
        stop = start + len(list(run))
        if offset:
            shifts.append(Shift(start, stop, offset))
        start = stop
    return shifts


def misfits(sources: Sequence[str], outputs: Sequence[str]) -> list[list[float]]:
    """The cost of each output at each of `OFFSETS`. An empty one fits anywhere."""
    expected = _relative_lengths(sources)

    def misfit(length: float, position: int) -> float:
        inside = 0 <= position < len(expected)
        return min(abs(length - expected[position]), _MAX_MISFIT) if inside else _MAX_MISFIT / 2

    return [
        [(misfit(length, i + d) if outputs[i] else 0) + _SHIFT_COST * bool(d) for d in OFFSETS]
        for i, length in enumerate(_relative_lengths(outputs))
    ]


def _relative_lengths(texts: Sequence[str]) -> list[float]:
    """In UTF-8 bytes, in which a Latin name weighs about as much in Chinese as in English."""
    lengths = [len(text.replace(" ", "").encode()) for text in texts]
    mean = sum(lengths) / max(1, sum(map(bool, lengths))) or 1
    return [log(length / mean + _SMOOTHING) for length in lengths]


def _best_offsets(costs: list[list[float]]) -> list[int]:
    """The cheapest offset for each output, on a path from offset 0 and back to it."""
    states = range(len(OFFSETS))
    totals = [_CHANGE_COST * bool(offset) for offset in OFFSETS]
    back_pointers = []
    for row in costs:
        best = min(states, key=totals.__getitem__)
        change = totals[best] + _CHANGE_COST
        back_pointers.append([state if totals[state] <= change else best for state in states])
        totals = [min(total, change) + cost for total, cost in zip(totals, row, strict=True)]
    state = min(states, key=lambda last: totals[last] + _CHANGE_COST * bool(OFFSETS[last]))
    path = []
    for pointers in reversed(back_pointers):
        path.append(OFFSETS[state])
        state = pointers[state]
    return path[::-1]
