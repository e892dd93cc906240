"""The features of lexicalised reordering: a rule's log probability of each orientation."""

import numpy as np

from systems.arrays import Floats, Records
from systems.rules.orientation import DISTRIBUTIONS

WORD_REORDERING = tuple(
    f"{side}_{name}" for side in ("backward", "forward") for name in ("monotone", "swap", "jump")
)
BLOCK_REORDERING = tuple(
    f"block_{side}_{name}"
    for side in ("backward", "forward")
    for name in ("monotone", "swap", "right", "left")
)
"""Together, the names of the columns of `Rules.reordering`."""

ORIENTATION_PRIOR = 1.5
"""How many observations of a rule's orientation weigh as much as its source side's."""
_USUAL = np.array([0.6, 0.1, 0.3] * 2 + [0.7, 0.1, 0.1, 0.1] * 2, np.float32)


def orientation_logps(tallies: Records, patterns: Records, alignments: int, smooth: bool) -> Floats:
    """A rare rule leans on its source side if `smooth`, and otherwise on a flat distribution."""
    prior = np.ones_like(_USUAL)
    if smooth:
        prior = _normalised(patterns["orientations"] / alignments + ORIENTATION_PRIOR * _USUAL)
    counts = tallies["orientations"] / alignments + ORIENTATION_PRIOR * _normalised(prior)
    return np.log(_normalised(counts))


def usual_orientations() -> Floats:
    """For a rule that was never seen."""
    return np.log(_USUAL)


def _normalised(counts: Floats) -> Floats:
    parts = [counts[..., columns] for columns in DISTRIBUTIONS]
    return np.concatenate([part / part.sum(axis=-1, keepdims=True) for part in parts], axis=-1)
