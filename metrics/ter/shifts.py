"""tercom's greedy search for shifts."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from metrics.occurrences import NOWHERE, empty_index, link, unlink
from metrics.references import Pairs
from metrics.sentences import Integers, Sentences, Words
from metrics.ter.alignment import (
    BEAM,
    Alignment,
    Table,
    align,
    beam_distance,
    empty_alignment,
    empty_table,
)
from metrics.ter.levenshtein import BitVectors, empty_bit_vectors, levenshtein, set_reference

_LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50


class _Space(NamedTuple):
    """Room for one pair at a time.

    A word is renumbered to its first place in the reference, or to the reference's length if it
    has none, so it is also the head of its list in `following`.
    """

    hypothesis: Words
    reference: Words
    following: Words
    trial: Words
    best: Words
    table: Table
    alignment: Alignment
    bits: BitVectors


def fewest_edits(pairs: Pairs, floors: Integers) -> Integers:
    """Each hypothesis's edits to its nearest reference. No pair takes fewer than its floor."""
    lengths = np.maximum(pairs.hypothesis_lengths, pairs.reference_lengths)
    longest = lengths.max(initial=0)
    hypothesis, reference, following, trial, best = np.empty((5, longest), np.int32)
    tools = empty_table(longest), empty_alignment(longest), empty_bit_vectors(longest)
    space = _Space(hypothesis, reference, following, trial, best, *tools)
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


@inline
def _count_edits(
    hypothesis: Words, reference: Words, floor: int, ceiling: int, space: _Space
) -> int:
    """Shifts plus the distance that is left, or `ceiling` if that is less."""
    set_reference(space.bits, reference)
    for shifts in range(ceiling - floor):
        distance = beam_distance(hypothesis, reference, space.table)
        if distance == floor or not _find_shift(hypothesis, reference, distance, space):
            return shifts + distance if shifts + distance < ceiling else ceiling
        for place in range(len(hypothesis)):
            hypothesis[place] = space.best[place]
    return ceiling


@leaf
def _find_shift(hypothesis: Words, reference: Words, distance: int, space: _Space) -> bool:
    """Put the best shifted hypothesis in `space.best`, if any shift lowers `distance`.

    A span moves to where the reference has it, if words are wrong in both places.
    """
    align(hypothesis, reference, space.table, space.alignment)
    errors = space.alignment.hypothesis_errors
    lowest = distance
    for length in range(_LONGEST_SHIFT, 0, -1):
        for start in range(len(hypothesis) - length + 1):
            if hypothesis[start] == len(reference) or errors[start + length] == errors[start]:
                continue
            place = hypothesis[start]
            while place != NOWHERE:
                if _can_move(hypothesis, reference, start, length, place, space.alignment):
                    lowest = _try_targets(
                        hypothesis, reference, (start, length, place), distance, lowest, space
                    )
                place = space.following[place]
    return lowest < distance


@inline
def _can_move(
    hypothesis: Words, reference: Words, start: int, length: int, place: int, alignment: Alignment
) -> bool:
    way = alignment.partner[place] - start
    if place + length > len(reference) or 0 <= way < length or abs(way) > _FARTHEST_SHIFT:
        return False
    for offset in range(1, length):
        if hypothesis[start + offset] != reference[place + offset]:
            return False
    errors = alignment.reference_errors
    return errors[place + length] > errors[place]  # type: ignore[no-any-return]


@inline
def _try_targets(
    hypothesis: Words,
    reference: Words,
    move: tuple[int, int, int],
    distance: int,
    lowest: int,
    space: _Space,
) -> int:
    """Try a span after each word that is paired near `place`. Returns the new lowest distance."""
    start, length, place = move
    partner, trial = space.alignment.partner, space.trial[: len(hypothesis)]
    tried = start
    for anchor in range(place - 1, place + length):
        if distance - lowest > 2 * length:  # no shift of this length saves more
            break
        target = partner[anchor] if anchor >= 0 else -1
        if target in (start, tried):
            continue
        tried = target
        _shift(hypothesis, start, length, target, trial)
        cost = levenshtein(trial, len(reference), space.bits)
        if BEAM < cost < lowest:
            cost = beam_distance(trial, reference, space.table)
        if cost < lowest:
            lowest = cost
            for index in range(len(trial)):
                space.best[index] = trial[index]
    return lowest


@inline
def _shift(words: Words, start: int, length: int, target: int, shifted: Words) -> None:
    """Move a span to after `target`. For a target inside the span, tercom moves it that far on."""
    if target < start:
        landing = target + 1
    elif target >= start + length:
        landing = target + 1 - length
    else:
        landing = target if target + length <= len(words) else len(words) - length
    for index in range(len(words)):
        shifted[index] = words[index]
    for index in range(landing, start):
        shifted[index + length] = words[index]
    for index in range(start, landing):
        shifted[index] = words[index + length]
    for offset in range(length):
        shifted[landing + offset] = words[start + offset]
