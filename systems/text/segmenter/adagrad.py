"""Training a CRF for likelihood, by AdaGrad with averaging over the later epochs."""

import math

import numpy as np

from metrics.jit import kernel, leaf
from systems.arrays import Doubles, Floats, Longs
from systems.text.segmenter.crf import (
    BEGIN,
    TAGS,
    Weights,
    break_after,
    condition,
    fill_potentials,
)
from systems.text.segmenter.features import Rows, feature_count, find_features
from systems.text.segmenter.ngrams import Codes
from systems.text.segmenter.units import Breaks, Symbols, Units

RATE = 0.07
NEGLIGIBLE = 0.005
"""A unit whose right tag lacks less probability than this causes no update."""
MOST_ROWS = 2**21
STRETCH = 32
"""Each update learns from about this many units, between two breaks."""


def fit_weights(units: Units, clues: Codes, epochs: int) -> Weights:
    """Weights under which the spaces of segmented text are likely."""
    size = min(MOST_ROWS, 2 ** (16 * len(clues)).bit_length())
    weights, total = np.zeros((size, TAGS), np.float32), np.zeros((size, TAGS), np.float32)
    squares = np.full(size, 0.1, np.float32)
    stretches = _stretches(units)
    random = np.random.default_rng(0)
    for epoch in range(epochs):
        shuffled = random.permutation(stretches)
        _epoch(weights, squares, units.symbols, clues, units.spaced, shuffled)
        if epoch >= epochs // 2:
            total += weights
    total /= epochs - epochs // 2
    return total


def _stretches(units: Units) -> Longs:
    """Rows of start and end. Short stretches shuffle well, and bound the memory of a long line."""
    bounds = np.flatnonzero(units.spaced)
    inner = units.inner
    cuts = bounds[1:][(np.diff(bounds // STRETCH) > 0) | np.diff(inner[bounds])]
    return np.column_stack((cuts[:-1], cuts[1:]))[inner[cuts[:-1]]]


@kernel
def _epoch(
    weights: Weights,
    squares: Floats,
    symbols: Symbols,
    clues: Codes,
    breaks: Breaks,
    stretches: Longs,
) -> None:
    gradient = np.empty(TAGS)
    for stretch in range(len(stretches)):
        start, end = stretches[stretch, 0], stretches[stretch, 1]
        rows = np.empty((end - start, feature_count(clues)), np.uint32)
        transitions = np.empty((end - start, TAGS))
        for unit in range(end - start):
            find_features(symbols, clues, start + unit, len(weights), rows[unit])
            fill_potentials(weights, rows[unit], transitions, unit)
        condition(transitions)
        break_before = 1.0
        for unit in range(end - start):
            for tag in range(TAGS):
                before = break_before if tag >= BEGIN else 1 - break_before
                gradient[tag] = -before * transitions[unit, tag]
            right = 2 * breaks[start + unit] + breaks[start + unit + 1]
            gradient[right] += 1
            if gradient[right] > NEGLIGIBLE:
                _update(weights, squares, rows[unit], gradient)
            break_before = break_after(transitions, unit, break_before)


@leaf
def _update(weights: Weights, squares: Floats, rows: Rows, gradient: Doubles) -> None:
    square = 0.0
    for slope in gradient:
        square += slope * slope
    for row in rows:
        squares[row] += square
        step = RATE / math.sqrt(squares[row])
        for tag in range(TAGS):
            weights[row, tag] += step * gradient[tag]
