"""tercom's edit distance, whose beam can miss the cheapest path, and the alignment it implies."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from metrics.sentences import Words

BEAM = 20
_PRUNED = 1 << 20


class Table(NamedTuple):
    """`costs[i, p]` turns `i` words of the hypothesis into `p` words of the reference.

    The beam leaves only `low[i] <= p <= high[i]`; what lies outside is stale.
    """

    costs: Words
    low: Words
    high: Words


class Alignment(NamedTuple):
    """`partner[p]` is the place in the hypothesis paired with `p`, or else the one before.

    `hypothesis_errors[i]` counts the wrong words before place `i`; likewise for the reference.
    """

    partner: Words
    hypothesis_errors: Words
    reference_errors: Words


def empty_table(longest: int) -> Table:
    low, high = np.empty((2, longest + 1), np.int32)
    return Table(np.empty((longest + 1, longest + 1), np.int32), low, high)


def empty_alignment(longest: int) -> Alignment:
    return Alignment(*np.zeros((3, longest + 1), np.int32))


@leaf
def beam_distance(hypothesis: Words, reference: Words, table: Table) -> int:
    """Fill `table`, and return the distance. Neither sentence is empty."""
    costs, size = table.costs, len(reference)
    for place in range(size + 1):
        costs[0, place] = place
    low, high = 0, size
    table.low[0], table.high[0] = low, high
    for column in range(1, len(hypothesis) + 1):
        best_diagonal = _step(
            costs[column - 1], costs[column], low, high, hypothesis[column - 1], reference
        )
        ceiling = _PRUNED - 1
        if column < len(hypothesis) and best_diagonal < _PRUNED:
            ceiling = best_diagonal + BEAM
        low, high = _prune(costs[column], low, high + (high < size), size, ceiling)
        table.low[column], table.high[column] = low, high
    return costs[len(hypothesis), size] + 0  # type: ignore[no-any-return]


@inline
def _step(before: Words, costs: Words, low: int, high: int, word: int, reference: Words) -> int:
    """Consume `word`, paired or as an extra word. Returns the lowest cost of pairing it."""
    best_diagonal = diagonal = _PRUNED
    for place in range(low, high + 1):
        extra = before[place] + 1
        costs[place] = diagonal if diagonal < extra else extra
        if place < len(reference):
            diagonal = before[place] + (reference[place] != word)
            best_diagonal = diagonal if diagonal < best_diagonal else best_diagonal
    if high < len(reference):
        costs[high + 1] = diagonal
    return best_diagonal


@inline
def _prune(costs: Words, low: int, high: int, size: int, ceiling: int) -> tuple[int, int]:
    """Allow for missing words, and drop cells above `ceiling`. Returns the range that is left."""
    cost, last = _PRUNED, low
    for place in range(low, size + 1):
        cost += 1
        if place <= high and costs[place] < cost:
            cost = costs[place]
        if cost <= ceiling:
            last = place
        elif place > high:
            break
        else:
            cost = _PRUNED
        costs[place] = cost
    while costs[low] == _PRUNED:
        low += 1
    return low, last


@leaf
def align(hypothesis: Words, reference: Words, table: Table, alignment: Alignment) -> None:
    """Trace the filled table back. Ties prefer a pair, then an extra word, then a missing one."""
    partner, hypothesis_errors, reference_errors = alignment
    column, place = len(hypothesis), len(reference)
    while column > 0 or place > 0:
        cost = table.costs[column, place]
        wrong = column == 0 or place == 0 or hypothesis[column - 1] != reference[place - 1]
        if _cost(table, column - 1, place - 1) + wrong == cost:
            hypothesis_errors[column] = reference_errors[place] = wrong
            column, place = column - 1, place - 1
            partner[place] = column
        elif _cost(table, column - 1, place) + 1 == cost:
            hypothesis_errors[column] = 1
            column -= 1
        else:
            reference_errors[place] = 1
            place -= 1
            partner[place] = column - 1
    for column in range(len(hypothesis)):
        hypothesis_errors[column + 1] += hypothesis_errors[column]
    for place in range(len(reference)):
        reference_errors[place + 1] += reference_errors[place]


@inline
def _cost(table: Table, column: int, place: int) -> int:
    inside = column >= 0 and table.low[column] <= place <= table.high[column]
    return table.costs[column, place] if inside else _PRUNED
