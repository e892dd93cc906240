"""Fusing segmentations in a lattice, and tuning their weights.

The support of a span is F(i, j) = Σ λ_s · conf_s(i, j) · [voice s has the span as a word].
The fused segmentation is the path with the greatest product of supports.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from metrics.jit import kernel
from systems.arrays import Doubles, Ints, Longs
from systems.text.segmenter.crf import Opinion
from systems.text.segmenter.units import Breaks, word_lengths

GRID = (0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0)
RANDOM_STARTS = 4


class Lattice(NamedTuple):
    """For each unit and voice, the word that starts there: its length, or 0, and confidence."""

    lengths: Ints
    confidence: Doubles


def build_lattice(opinions: Sequence[Opinion]) -> Lattice:
    return Lattice(
        np.column_stack([word_lengths(opinion.breaks) for opinion in opinions]),
        np.column_stack([opinion.confidence for opinion in opinions]),
    )


def fuse(lattice: Lattice, weights: Sequence[float]) -> Breaks:
    """The best path. At least one weight is positive; a voice of weight 0 offers no words."""
    size = len(lattice.lengths)
    breaks = np.zeros(size, np.bool_)
    best, previous = np.full(size, -np.inf), np.zeros(size, np.int64)
    _best_path(*lattice, np.array(weights, np.float64), best, previous, breaks)
    return breaks


def tune_weights(lattice: Lattice, f_score: Callable[[Breaks], float]) -> tuple[float, ...]:
    """The weights of greatest F-score, sought one at a time on a grid, from several starts.

    Each voice alone is a start, so on this text the fusion is no worse than any of them.
    """
    voices = lattice.lengths.shape[1]
    random = np.random.default_rng(0).choice(GRID[1:], (RANDOM_STARTS, voices))
    starts = np.vstack((np.ones(voices), np.eye(voices), random)).tolist()

    @cache
    def quality(weights: tuple[float, ...]) -> float:
        return f_score(fuse(lattice, weights)) if any(weights) else -1.0

    return max((_climb(tuple(start), quality) for start in starts), key=quality)


def _climb(
    weights: tuple[float, ...], quality: Callable[[tuple[float, ...]], float]
) -> tuple[float, ...]:
    while True:
        start = weights
        for voice in range(len(weights)):
            line = [(*weights[:voice], value, *weights[voice + 1 :]) for value in GRID]
            weights = max(weights, *line, key=quality)
        if weights == start:
            return weights


@kernel
def _best_path(
    lengths: Ints,
    confidence: Doubles,
    weights: Doubles,
    best: Doubles,
    previous: Longs,
    breaks: Breaks,
) -> None:
    reach = 0
    for start in range(len(breaks)):
        if start == reach:
            # Every path passes here. Starting afresh keeps rounding from linking the lines.
            best[start] = 0.0
        for voice, weight in enumerate(weights):
            length = lengths[start, voice]
            if length == 0 or weight == 0:
                continue
            support = 1e-300
            for other in range(len(weights)):
                if lengths[start, other] == length:
                    support += weights[other] * confidence[start, other]
            score, end = best[start] + math.log(support), start + length
            if score > best[end]:
                best[end], previous[end] = score, start
            reach = max(reach, end)
    breaks[0] = True
    while reach > 0:
        breaks[reach] = True
        reach = previous[reach]
