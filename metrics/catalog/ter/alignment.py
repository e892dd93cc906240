"""The alignment that tercom reads off its edit-distance table."""

from typing import NamedTuple

import numpy as np

from metrics.catalog.ter.table import Table, cost_at
from metrics.jit import leaf
from metrics.sentences import Words


class Alignment(NamedTuple):
    """`partner[p]` is the place in the hypothesis paired with `p`, or else the one before.

    `hypothesis_errors[i]` counts the wrong words before place `i`; likewise for the reference.
    """

    partner: Words
    hypothesis_errors: Words
    reference_errors: Words


def empty_alignment(longest: int) -> Alignment:
    return Alignment(*np.zeros((3, longest + 1), np.int32))


@leaf
def align(hypothesis: Words, reference: Words, table: Table, alignment: Alignment) -> None:
    """Trace the filled table back. Ties prefer a pair, then an extra word, then a missing one."""
    partner, hypothesis_errors, reference_errors = alignment
    column, place = len(hypothesis), len(reference)
    while column > 0 or place > 0:
        cost = table.costs[column, place]
        wrong = column == 0 or place == 0 or hypothesis[column - 1] != reference[place - 1]
        if cost_at(table, column - 1, place - 1) + wrong == cost:
            hypothesis_errors[column] = reference_errors[place] = wrong
            column, place = column - 1, place - 1
            partner[place] = column
        elif cost_at(table, column - 1, place) + 1 == cost:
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
