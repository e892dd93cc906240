"""Lexicalised reordering: how a phrase lies to the one before it.

Two models look at each step. The word-based one (Koehn et al. 2005) asks whether the two phrases
touch. The hierarchical one (Galley and Manning 2008) asks whether all between them is translated
already, which needs no more than the coverage (Cherry et al. 2012). A rule has a probability for
each orientation to the phrase before it (backward), and for the next phrase's to it (forward).
"""

import numpy as np

from metrics.jit import inline

MONOTONE, SWAP, BLOCK_MONOTONE, BLOCK_SWAP, JUMP_RIGHT, JUMP_LEFT = range(6)
ORIENTATIONS = 6

BACKWARD = np.array([[0, 6], [1, 7], [2, 6], [2, 7], [2, 8], [2, 9]])
"""For each orientation, its column of `Rules.reordering` in each of the two models."""
FORWARD = BACKWARD + np.array([3, 4])

DISTRIBUTIONS = (slice(0, 3), slice(3, 6), slice(6, 10), slice(10, 14))
"""The columns whose probabilities sum to one."""


@inline
def orientation_of(rightward: bool, touching: bool, all_covered: bool) -> int:
    if touching:
        return MONOTONE if rightward else SWAP
    if all_covered:
        return BLOCK_MONOTONE if rightward else BLOCK_SWAP
    return JUMP_RIGHT if rightward else JUMP_LEFT
