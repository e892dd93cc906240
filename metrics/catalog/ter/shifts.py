"""tercom's greedy search: make the shift that lowers the edit distance most, until none does."""

from typing import NamedTuple

import numpy as np

from metrics.catalog.ter.alignment import Alignment, align, empty_alignment
from metrics.catalog.ter.spans import (
    LONGEST_SHIFT,
    Spans,
    can_move,
    empty_spans,
    renumber,
    survey,
    within_reach,
)
from metrics.catalog.ter.table import Table, empty_table, fill
from metrics.catalog.ter.trials import Shift, Trials, apply, begin, distance_after, empty_trials
from metrics.jit import inline, kernel, leaf
from metrics.occurrences import empty_index
from metrics.references import Pairs
from metrics.sentences import Integers, Sentences, Words

UNFINISHED = -1


class _Space(NamedTuple):
    """Room for one pair at a time."""

    hypothesis: Words
    reference: Words
    table: Table
    alignment: Alignment
    spans: Spans
    trials: Trials
    budget: int


def fewest_edits(pairs: Pairs, floors: Integers, budget: int) -> Integers:
    """Each hypothesis's edits to its nearest reference. No pair takes fewer than its floor.

    The search stops at the first pair that needs over `budget` cells, and marks it `UNFINISHED`.
    """
    lengths = np.maximum(pairs.hypothesis_lengths, pairs.reference_lengths)
    longest = lengths.max(initial=0)
    hypothesis, reference = np.empty((2, longest + 1), np.int32)
    table, alignment = empty_table(longest), empty_alignment(longest)
    spans, trials = empty_spans(longest), empty_trials(longest)
    space = _Space(hypothesis, reference, table, alignment, spans, trials, budget)
    # With no word in common, or an empty side, the floor is also the answer.
    edits = np.minimum.reduceat(np.where(floors == lengths, floors, 2 * lengths), pairs.firsts)
    # The likeliest references come first, so that they rule the others out.
    queue = np.column_stack((np.arange(len(floors)), pairs.hypothesis, floors))[floors.argsort()]
    _search(pairs.hypotheses, pairs.references, queue, empty_index(pairs), space, edits)
    return edits


@kernel
def _search(
    hypotheses: Sentences,
    references: Sentences,
    queue: Integers,
    first: Words,
    space: _Space,
    edits: Integers,
) -> None:
    for row in range(len(queue)):
        pair, owner, floor = queue[row, 0], queue[row, 1], queue[row, 2]
        if floor >= edits[owner]:
            continue
        output = hypotheses.words[hypotheses.offsets[pair] : hypotheses.offsets[pair + 1]]
        wanted = references.words[references.offsets[pair] : references.offsets[pair + 1]]
        hypothesis, reference = space.hypothesis[: len(output)], space.reference[: len(wanted)]
        renumber(space.spans, first, (output, wanted), (hypothesis, reference))
        edits[owner] = _count_edits(hypothesis, reference, floor, edits[owner], space)
        if edits[owner] == UNFINISHED:
            return


@inline
def _count_edits(
    hypothesis: Words, reference: Words, floor: int, ceiling: int, space: _Space
) -> int:
    """Shifts plus the distance that is left, or `ceiling` if that is less."""
    begin(space.trials, hypothesis, reference)
    space.table.work.cells = 0
    changed = 0
    for shifts in range(ceiling - floor):
        distance = fill(space.table, hypothesis, changed, reference)
        if distance == floor:
            return shifts + distance
        align(hypothesis, reference, space.table, space.alignment)
        survey(space.spans, hypothesis, reference, space.alignment.partner)
        lowest, shift = _best_shift(hypothesis, reference, distance, space)
        if space.table.work.cells > space.budget:
            return UNFINISHED
        if lowest == distance:
            return shifts + distance if shifts + distance < ceiling else ceiling
        changed = apply(shift, hypothesis, reference, space.table, space.trials)
    return ceiling


@leaf
def _best_shift(
    hypothesis: Words, reference: Words, distance: int, space: _Space
) -> tuple[int, Shift]:
    """The lowest distance after a shift, and the first shift that gives it; longest come first.

    A span moves to where the reference has it, if words are wrong in both places.
    """
    partner, errors, reference_errors = space.alignment
    best = distance, (0, 0, 0)
    for length in range(LONGEST_SHIFT, 0, -1):
        for start in range(len(hypothesis) - length + 1):
            if length > space.spans.longest[start] or errors[start + length] == errors[start]:
                continue
            place = space.spans.nearest[start]
            while within_reach(start, place, partner):
                movable = can_move(hypothesis, reference, start, length, place, partner)
                if movable and reference_errors[place + length] > reference_errors[place]:
                    match = start, length, place
                    best = _try_targets(hypothesis, reference, match, distance, best, space)
                place = space.spans.following[place]
    return best


@inline
def _try_targets(
    hypothesis: Words,
    reference: Words,
    match: tuple[int, int, int],
    distance: int,
    best: tuple[int, Shift],
    space: _Space,
) -> tuple[int, Shift]:
    """Try a span after each word that is paired with, or just before, its match."""
    start, length, place = match
    tried = start
    for anchor in range(place - 1, place + length):
        # tercom reckons that a shift saves at most twice its length.
        if distance - best[0] > 2 * length or space.table.work.cells > space.budget:
            break
        target = space.alignment.partner[anchor] if anchor >= 0 else -1
        if target in (start, tried):
            continue
        tried = target
        shift = start, length, _landing(start, length, target, len(hypothesis))
        cost = distance_after(shift, hypothesis, reference, best[0], space.table, space.trials)
        if cost < best[0]:
            best = cost, shift
    return best


@inline
def _landing(start: int, length: int, target: int, size: int) -> int:
    """Where a span starts once it follows `target`. A target inside it moves it that far on."""
    if target < start:
        return target + 1
    if target >= start + length:
        return target + 1 - length
    return target if target + length <= size else size - length
