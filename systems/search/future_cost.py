"""The best score that untranslated words can still bring, if their order is left aside."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Doubles
from systems.rules.grammar import Grammar
from systems.rules.orientation import BLOCK_SWAP, SWAP
from systems.search.options import Options, greatest


class FutureCosts(NamedTuple):
    """Positions count from the start of the sentence."""

    spans: Doubles
    """By start and length. No gap between translated words is longer than the distortion limit."""
    tails: Doubles
    """From a position to the end of the sentence."""
    returns: Doubles
    """What the reordering models take off if the word is skipped and come back to."""


def new_future_costs(words: int, distortion_limit: int) -> FutureCosts:
    return FutureCosts(np.zeros((words + 1, distortion_limit + 1)), *np.zeros((2, words + 1)))


@leaf
def estimate_future(
    costs: FutureCosts, grammar: Grammar, ranked: Options, offset: int, words: int
) -> None:
    """Fill `costs` for the sentence of so many `words` that starts at `offset`."""
    costs.tails[words] = 0.0
    for start in range(words - 1, -1, -1):
        costs.tails[start] = -np.inf
        word = grammar.matches[grammar.cells[offset + start, 0]]
        backward = ranked.backward[ranked.first[word.pattern]]
        costs.returns[start] = (backward[SWAP] + backward[BLOCK_SWAP]) / 2 - greatest(backward)
        for length in range(1, costs.spans.shape[1]):
            costs.spans[start, length] = -np.inf
        for first in range(1, min(grammar.cells.shape[1] - 1, words - start) + 1):
            best = _best_option(grammar, ranked, offset + start, first)
            costs.tails[start] = max(costs.tails[start], best + costs.tails[start + first])
            for length in range(first, min(costs.spans.shape[1] - 1, words - start) + 1):
                rest = costs.spans[start + first, length - first]
                costs.spans[start, length] = max(costs.spans[start, length], best + rest)


@leaf
def _best_option(grammar: Grammar, ranked: Options, start: int, length: int) -> float:
    best = -np.inf
    for match in range(grammar.cells[start, length - 1], grammar.cells[start, length]):
        pattern = grammar.matches[match].pattern
        for option in range(ranked.first[pattern], ranked.first[pattern + 1]):
            best = max(best, ranked.options[option].estimate + greatest(ranked.backward[option]))
    return best


@inline
def cost_of(costs: FutureCosts, start: int, end: int, words: int) -> float:
    return float(costs.tails[start] if end == words else costs.spans[start, end - start])
