"""Finding where the two sides of a corpus are out of step, from the lengths of their lines."""

from typing import NamedTuple

import numpy as np

from systems.arrays import Floats, Ints

_WINDOW = 100
_NEAR = 5
_GOOD_FIT, _MARGIN = 0.7, 0.4
"""The correlation that a shift must reach, and by how much it must beat that of no shift."""


class Drift(NamedTuple):
    """Lines are numbered from 1, and rounded to whole windows."""

    first: int
    last: int
    lines: int
    """How many of those from `first` to `last` are out of step."""


def find_drift(source: Ints, target: Ints) -> Drift | None:
    """The lines whose lengths fit those a few lines away on the other side much better."""
    size = min(len(source), len(target)) // _WINDOW * _WINDOW
    left, right = (np.log1p(side, dtype=np.float32) for side in (source, target))
    windows = _standardised(left[:size])

    def fit(shift: int) -> Floats:
        return np.asarray((windows * _standardised(np.roll(right, shift)[:size])).sum(axis=1))

    shifts = {*range(-_NEAR, _NEAR + 1), len(source) - len(target)}
    best = np.max([fit(shift) for shift in shifts], axis=0)
    shifted = np.flatnonzero((best > _GOOD_FIT) & (best > fit(0) + _MARGIN)).tolist()
    if not shifted:
        return None
    return Drift(shifted[0] * _WINDOW + 1, (shifted[-1] + 1) * _WINDOW, len(shifted) * _WINDOW)


def _standardised(lengths: Floats) -> Floats:
    """A row for each window, such that the dot product of two rows is their correlation."""
    rows = lengths.reshape(-1, _WINDOW)
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))
