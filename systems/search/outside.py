"""Which spans matter: inside and outside scores of a chart in which rules stand at their estimates.

A span's *regret* is how far its best derivation of the sentence falls short of the best of all.
The search spends less on a span the greater its regret.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Doubles, Record
from systems.rules.grammar import Grammar
from systems.search.options import GLUE, Options, glue_pattern

GLUED = 0
"""The column for all the words before a position, joined by glue rules."""


class Marginals(NamedTuple):
    """By start, counted from that of the sentence, and length."""

    inside: Doubles
    outside: Doubles


def new_marginals(words: int, width: int) -> Marginals:
    return Marginals(np.empty((words + 1, width)), np.empty((words + 1, width)))


@inline
def regret(marginals: Marginals, start: int, length: int, words: int) -> float:
    best = marginals.inside[words, GLUED]
    return float(best - marginals.inside[start, length] - marginals.outside[start, length])


@leaf
def estimate_marginals(
    marginals: Marginals, grammar: Grammar, ranked: Options, offset: int, words: int
) -> None:
    """Inside scores go up from the words, through the glue, and come down as outside scores."""
    inside, outside, width = marginals.inside, marginals.outside, grammar.cells.shape[1]
    for start in range(words, -1, -1):
        for length in range(width):
            inside[start, length] = outside[start, length] = -np.inf
        for index in range(grammar.cells[offset + start, 0], grammar.cells[offset + start, -1]):
            match = grammar.matches[index]
            score = _inside(inside, ranked, match, start)
            inside[start, match.length] = max(inside[start, match.length], score)
    _glue(marginals, ranked.options[ranked.first[glue_pattern(ranked, GLUE)]].estimate, words)
    for start in range(words):
        first, last = grammar.cells[offset + start, 0], grammar.cells[offset + start, -1]
        for index in range(last - 1, first - 1, -1):
            match = grammar.matches[index]
            total = outside[start, match.length] + _inside(inside, ranked, match, start)
            if total > -np.inf:
                _pass_down(marginals, start + match.gap1, match.size1, total)
                _pass_down(marginals, start + match.gap2, match.size2, total)


@inline
def _inside(inside: Doubles, ranked: Options, match: Record, start: int) -> float:
    score = ranked.options[ranked.first[match.pattern]].estimate + 0.0  # as a double
    if match.size1:
        score += inside[start + match.gap1, match.size1]
    if match.size2:
        score += inside[start + match.gap2, match.size2]
    return float(score)


@inline
def _pass_down(marginals: Marginals, start: int, length: int, total: float) -> None:
    """A derivation of this `total` score has a gap here, unless `length` is 0."""
    if length:
        around = total - marginals.inside[start, length]
        marginals.outside[start, length] = max(marginals.outside[start, length], around)


@leaf
def _glue(marginals: Marginals, glue: float, words: int) -> None:
    inside, outside = marginals.inside, marginals.outside
    inside[0, GLUED] = outside[words, GLUED] = 0.0
    for start in range(words):
        for length in range(1, min(inside.shape[1], words - start + 1)):
            score = inside[start, GLUED] + glue + inside[start, length]
            inside[start + length, GLUED] = max(inside[start + length, GLUED], score)
    for start in range(words - 1, -1, -1):
        for length in range(1, min(inside.shape[1], words - start + 1)):
            after = glue + outside[start + length, GLUED]
            outside[start, length] = inside[start, GLUED] + after
            outside[start, GLUED] = max(outside[start, GLUED], inside[start, length] + after)
