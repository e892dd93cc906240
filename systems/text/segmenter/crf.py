"""A linear-chain CRF over the gaps between units: each is a break or not.

A unit's tag is the pair of gaps around it, `2 * before + after`, which gives the usual middle,
end, begin and single. Neighbouring tags agree by construction, so the chain has only two states.
"""

import math
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Floats
from systems.text.segmenter.features import Rows, feature_count, find_features
from systems.text.segmenter.ngrams import Codes
from systems.text.segmenter.units import MARGIN, Breaks, Symbols, Units

Weights = Floats
"""A row for each hashed feature, and a column for each tag."""

MIDDLE, END, BEGIN, SINGLE = range(4)
TAGS = 4


class Opinion(NamedTuple):
    """A voice's segmentation, with its confidence in each word at the word's first unit."""

    breaks: Breaks
    confidence: Doubles


def decode(weights: Weights, units: Units, clues: Codes) -> Opinion:
    """The likeliest segmentation that keeps the spaces, and the probability of each word."""
    size = len(units.symbols)
    potentials = np.ones((size, TAGS))
    _find_potentials(weights, units.symbols, clues, potentials)
    potentials[units.spaced, MIDDLE] = potentials[units.spaced, END] = 0
    opinion = Opinion(np.empty(size, np.bool_), np.zeros(size))
    _decode(potentials, opinion.breaks, opinion.confidence)
    return opinion


@inline
def fill_potentials(weights: Weights, rows: Rows, potentials: Doubles, unit: int) -> None:
    """The unnormalised probability of each tag of `unit`, given its features."""
    middle = end = begin = single = np.float32(0)
    for row in rows:
        middle += weights[row, MIDDLE]
        end += weights[row, END]
        begin += weights[row, BEGIN]
        single += weights[row, SINGLE]
    potentials[unit, MIDDLE] = math.exp(np.float64(middle))
    potentials[unit, END] = math.exp(np.float64(end))
    potentials[unit, BEGIN] = math.exp(np.float64(begin))
    potentials[unit, SINGLE] = math.exp(np.float64(single))


@leaf
def condition(potentials: Doubles) -> None:
    """The backward pass. It turns potentials into P(gap after | gap before, the whole text).

    The chain ends in a break.
    """
    joined, broken = 0.0, 1.0
    for unit in range(len(potentials) - 1, -1, -1):
        middle, end = potentials[unit, MIDDLE] * joined, potentials[unit, END] * broken
        begin, single = potentials[unit, BEGIN] * joined, potentials[unit, SINGLE] * broken
        joined, broken = middle + end, begin + single
        potentials[unit, END] = end / joined if joined > 0 else 0.0
        potentials[unit, MIDDLE] = middle / joined if joined > 0 else 0.0
        potentials[unit, BEGIN] = begin / broken
        potentials[unit, SINGLE] = single / broken
        joined, broken = joined / (joined + broken), broken / (joined + broken)


@inline
def break_after(transitions: Doubles, unit: int, break_before: float) -> float:
    """One step of the forward pass: the probability of a break after `unit`."""
    single, end = float(transitions[unit, SINGLE]), float(transitions[unit, END])
    return break_before * single + (1 - break_before) * end


@kernel
def _find_potentials(weights: Weights, symbols: Symbols, clues: Codes, potentials: Doubles) -> None:
    rows = np.empty(feature_count(clues), np.uint32)
    for unit in range(MARGIN, len(symbols) - MARGIN):
        find_features(symbols, clues, unit, len(weights), rows)
        fill_potentials(weights, rows, potentials, unit)


@kernel
def _decode(potentials: Doubles, breaks: Breaks, confidence: Doubles) -> None:
    condition(potentials)
    _viterbi(potentials, np.empty((len(breaks), 2), np.bool_), breaks)
    start, probability = 0, 1.0
    for unit in range(len(breaks) - 1):
        if breaks[unit]:
            start = unit
            confidence[start] = probability
        confidence[start] *= potentials[unit, 2 * breaks[unit] + breaks[unit + 1]]
        probability = break_after(potentials, unit, probability)


@leaf
def _viterbi(transitions: Doubles, best_after: Breaks, breaks: Breaks) -> None:
    joined, broken = 0.0, 1.0
    for unit in range(len(breaks) - 1, -1, -1):
        middle, end = transitions[unit, MIDDLE] * joined, transitions[unit, END] * broken
        begin, single = transitions[unit, BEGIN] * joined, transitions[unit, SINGLE] * broken
        best_after[unit, 0], best_after[unit, 1] = end > middle, single > begin
        joined, broken = max(middle, end), max(begin, single)
        joined, broken = joined / (joined + broken), broken / (joined + broken)
    breaks[0] = True
    for unit in range(len(breaks) - 1):
        breaks[unit + 1] = best_after[unit, int(breaks[unit])]
