"""tercom's edit distance, whose beam can miss the cheapest path.

A column drops the cells that cost over `BEAM` more than its cheapest pairing of two words.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.jit import inline, leaf
from metrics.sentences import Integers, Words

BEAM = 20
_PRUNED = 30_000  # above any cost of sentences within TER's length limit

Costs = NDArray[np.int16]


class Table(NamedTuple):
    """`costs[i, p]` turns `i` words of the hypothesis into `p` words of the reference.

    The beam leaves only `low[i] <= p <= high[i]`; what lies outside is stale. Each `i` is a column.
    """

    costs: Costs
    low: Integers
    high: Integers
    spare: Costs
    """Two columns, at which `revise` takes turns."""
    work: Any
    """A record, whose `cells` counts those that have been computed."""


def empty_table(longest: int) -> Table:
    low, high = np.empty((2, longest + 1), np.int64)
    costs, spare = np.split(np.empty((longest + 3, longest + 1), np.int16), [longest + 1])
    return Table(costs, low, high, spare, np.zeros(1, [("cells", "i8")])[0])


@inline
def cost_at(table: Table, column: int, place: int) -> int:
    inside = column >= 0 and table.low[column] <= place <= table.high[column]
    return table.costs[column, place] if inside else _PRUNED


@leaf
def fill(table: Table, hypothesis: Words, start: int, reference: Words) -> int:
    """The distance of two sentences that are not empty. Words before `start` are in the table."""
    costs = table.costs
    for place in range(len(reference) + 1):
        costs[0, place] = place
    table.low[0], table.high[0] = 0, len(reference)
    band = table.low[start], table.high[start]
    for column in range(start + 1, len(hypothesis) + 1):
        band = _advance(costs[column - 1], costs[column], band, hypothesis, column, reference)
        table.low[column], table.high[column] = band
        table.work.cells += band[1] - band[0]
    return cost_at(table, len(hypothesis), len(reference))


@leaf
def revise(table: Table, changed: Words, start: int, end: int, reference: Words) -> tuple[int, int]:
    """How the distance rises if words `start:end` change, and the column where that is settled.

    Once a column differs from the table's by a constant, so does every later one.
    """
    before, band = table.costs[start], (table.low[start], table.high[start])
    for column in range(start + 1, len(changed) + 1):
        costs, old = table.spare[column & 1], table.costs[column]
        band = low, high = _advance(before, costs, band, changed, column, reference)
        before = costs
        table.work.cells += high - low
        if column >= end and low == table.low[column] and high == table.high[column]:
            rise = costs[low] - old[low]
            for place in range(low, high + 1):
                if costs[place] != (_PRUNED if old[place] == _PRUNED else old[place] + rise):
                    break
            else:
                return rise, column
    return before[len(reference)] - table.costs[len(changed), len(reference)], len(changed)


@inline
def _advance(
    before: Costs, costs: Costs, band: tuple[int, int], words: Words, column: int, reference: Words
) -> tuple[int, int]:
    """Compute a column from the one before. Returns the range that the beam leaves."""
    low, high = band
    size = len(reference)
    reached = high + (high < size)
    costs[low] = before[low] + 1
    if reached > high:
        before[reached] = _PRUNED
    rows = slice(low, reached + 1)
    best_diagonal = _step(before[rows], costs[rows], words[column - 1], reference[low:reached])
    limited = column < len(words) and best_diagonal < _PRUNED
    return _prune(costs, low, reached, size, best_diagonal + BEAM if limited else _PRUNED - 1)


@inline
def _step(before: Costs, costs: Costs, word: int, reference: Words) -> int:
    """Consume `word`, paired or as an extra word. Returns the lowest cost of pairing it."""
    best_diagonal = _PRUNED
    for place in range(len(reference)):
        diagonal = before[place] + (reference[place] != word)
        extra = before[place + 1] + 1
        costs[place + 1] = diagonal if diagonal < extra else extra
        best_diagonal = diagonal if diagonal < best_diagonal else best_diagonal
    return best_diagonal


@inline
def _prune(costs: Costs, low: int, reached: int, size: int, ceiling: int) -> tuple[int, int]:
    """Allow for missing words, and drop the cells above `ceiling`."""
    cost, known = _PRUNED, costs[low : reached + 1]
    # Two loops, since the second can then be vectorised.
    for place in range(len(known)):
        cost = min(known[place], cost + 1)
        known[place] = cost
    for place in range(len(known)):
        known[place] = known[place] if known[place] <= ceiling else _PRUNED
    high = reached
    while cost < ceiling and high < size:
        cost, high = cost + 1, high + 1
        costs[high] = cost
    while costs[high] == _PRUNED:
        high -= 1
    while costs[low] == _PRUNED:
        low += 1
    return low, high
