"""tercom's greedy search for shifts."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from metrics.occurrences import NOWHERE, empty_index, link, unlink
from metrics.references import Pairs
from metrics.sentences import Integers, Sentences, Words
from metrics.ter.alignment import Alignment, align, empty_alignment
from metrics.ter.table import Table, empty_table, fill
from metrics.ter.trials import Shift, Trials, apply, begin, distance_after, empty_trials

UNFINISHED = -1

_LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50


class _Space(NamedTuple):
    """Room for one pair at a time.

    A word is renumbered to its first place in the reference, or to the reference's length if it
    has none, so it is also the head of its list in `following`. `nearest` has, for each place of
    the hypothesis, the first place on that list that a shift can reach, and `longest` the
    longest span from there that could move.
    """

    hypothesis: Words
    reference: Words
    following: Words
    cursors: Words
    nearest: Words
    longest: Words
    table: Table
    alignment: Alignment
    trials: Trials
    budget: int


def fewest_edits(pairs: Pairs, floors: Integers, budget: int) -> Integers:
    """Each hypothesis's edits to its nearest reference. No pair takes fewer than its floor.

    The search stops at the first pair that needs over `budget` cells, and marks it `UNFINISHED`.
    """
    lengths = np.maximum(pairs.hypothesis_lengths, pairs.reference_lengths)
    longest = lengths.max(initial=0)
    hypothesis, reference, following, cursors, nearest, spans = np.empty((6, longest + 1), np.int32)
    tools = empty_table(longest), empty_alignment(longest), empty_trials(longest)
    space = _Space(hypothesis, reference, following, cursors, nearest, spans, *tools, budget)
    # With no word in common, or an empty side, the floor is also the answer.
    edits = np.minimum.reduceat(np.where(floors == lengths, floors, 2 * lengths), pairs.firsts)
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
        hypothesis = hypotheses.words[hypotheses.offsets[pair] : hypotheses.offsets[pair + 1]]
        reference = references.words[references.offsets[pair] : references.offsets[pair + 1]]
        link(reference, first, space.following)
        for place in range(len(reference)):
            space.reference[place] = first[reference[place]]
        for place in range(len(hypothesis)):
            found = first[hypothesis[place]]
            space.hypothesis[place] = len(reference) if found == NOWHERE else found
        unlink(reference, first)
        hypothesis, reference = (
            space.hypothesis[: len(hypothesis)],
            space.reference[: len(reference)],
        )
        edits[owner] = _count_edits(hypothesis, reference, floor, edits[owner], space)
        if edits[owner] == UNFINISHED:
            return


@inline
def _count_edits(
    hypothesis: Words, reference: Words, floor: int, ceiling: int, space: _Space
) -> int:
    """Shifts plus the distance that is left, or `ceiling` if that is less."""
    begin(space.trials, hypothesis, reference)
    space.table.cells[0] = 0
    changed = 0
    for shifts in range(ceiling - floor):
        distance = fill(space.table, hypothesis, changed, reference)
        if distance == floor:
            return shifts + distance
        align(hypothesis, reference, space.table, space.alignment)
        _survey(hypothesis, reference, space)
        lowest, shift = _best_shift(hypothesis, reference, distance, space)
        if space.table.cells[0] > space.budget:
            return UNFINISHED
        if lowest == distance:
            return shifts + distance if shifts + distance < ceiling else ceiling
        changed = apply(shift, hypothesis, reference, space.table, space.trials)
    return ceiling


@inline
def _survey(hypothesis: Words, reference: Words, space: _Space) -> None:
    """Fill `nearest` and `longest`."""
    partner = space.alignment.partner
    for word in range(len(reference)):
        space.cursors[word] = word
    space.cursors[len(reference)] = NOWHERE
    for start in range(len(hypothesis)):
        place = space.cursors[hypothesis[start]]
        while place != NOWHERE and partner[place] < start - _FARTHEST_SHIFT:
            place = space.following[place]
        space.cursors[hypothesis[start]] = space.nearest[start] = place
        longest = 0
        while place != NOWHERE and partner[place] <= start + _FARTHEST_SHIFT:
            while _can_move(hypothesis, reference, start, longest + 1, place, partner):
                longest += 1
            place = space.following[place]
        space.longest[start] = longest


@leaf
def _best_shift(
    hypothesis: Words, reference: Words, distance: int, space: _Space
) -> tuple[int, Shift]:
    """The lowest distance after a shift, and the first shift that gives it; longest come first.

    A span moves to where the reference has it, if words are wrong in both places.
    """
    partner, errors, reference_errors = space.alignment
    best = distance, (0, 0, 0)
    for length in range(_LONGEST_SHIFT, 0, -1):
        for start in range(len(hypothesis) - length + 1):
            if length > space.longest[start] or errors[start + length] == errors[start]:
                continue
            place = space.nearest[start]
            while place != NOWHERE and partner[place] <= start + _FARTHEST_SHIFT:
                movable = _can_move(hypothesis, reference, start, length, place, partner)
                if movable and reference_errors[place + length] > reference_errors[place]:
                    best = _try_targets(
                        hypothesis, reference, (start, length, place), distance, best, space
                    )
                place = space.following[place]
    return best


@inline
def _can_move(
    hypothesis: Words, reference: Words, start: int, length: int, place: int, partner: Words
) -> bool:
    """Whether the reference has this span at `place`, and that place is paired outside it."""
    if (
        length > _LONGEST_SHIFT
        or start + length > len(hypothesis)
        or place + length > len(reference)
    ):
        return False
    if start <= partner[place] < start + length:
        return False
    for offset in range(1, length):
        if hypothesis[start + offset] != reference[place + offset]:
            return False
    return True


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
        if distance - best[0] > 2 * length or space.table.cells[0] > space.budget:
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
