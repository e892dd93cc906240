"""Which spans of the hypothesis may move: those that the reference has at a place within reach.

A word is numbered by its first place in the reference, or by the reference's length if it has none.
So it is also the head of the list of its places, which `following` links.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline
from metrics.occurrences import NOWHERE, link, unlink
from metrics.sentences import Words

LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50


class Spans(NamedTuple):
    following: Words
    """For each place of the reference, the same word's next."""
    nearest: Words
    """For each start in the hypothesis, its word's first place that is not too far to the left."""
    longest: Words
    """For each start, the longest span from there that can move."""
    cursors: Words
    """For each word, how far along its list the survey has come."""


def empty_spans(longest: int) -> Spans:
    return Spans(*np.empty((4, longest + 1), np.int32))


@inline
def renumber(
    spans: Spans, first: Words, pair: tuple[Words, Words], to: tuple[Words, Words]
) -> None:
    """Copy a hypothesis and a reference with their words numbered anew. `first` is left empty."""
    hypothesis, reference = pair
    link(reference, first, spans.following)
    for place in range(len(hypothesis)):
        found = first[hypothesis[place]]
        to[0][place] = len(reference) if found == NOWHERE else found
    for place in range(len(reference)):
        to[1][place] = first[reference[place]]
    unlink(reference, first)


@inline
def survey(spans: Spans, hypothesis: Words, reference: Words, partner: Words) -> None:
    """Fill `nearest` and `longest` for an alignment, whose `partner` never falls."""
    for word in range(len(reference)):
        spans.cursors[word] = word
    spans.cursors[len(reference)] = NOWHERE
    for start in range(len(hypothesis)):
        place = spans.cursors[hypothesis[start]]
        while place != NOWHERE and partner[place] < start - _FARTHEST_SHIFT:
            place = spans.following[place]
        spans.cursors[hypothesis[start]] = spans.nearest[start] = place
        longest = 0
        while within_reach(start, place, partner):
            while can_move(hypothesis, reference, start, longest + 1, place, partner):
                longest += 1
            place = spans.following[place]
        spans.longest[start] = longest


@inline
def within_reach(start: int, place: int, partner: Words) -> bool:
    """Whether a list has come to neither its end nor a place too far to the right."""
    return place != NOWHERE and partner[place] <= start + _FARTHEST_SHIFT


@inline
def can_move(
    hypothesis: Words, reference: Words, start: int, length: int, place: int, partner: Words
) -> bool:
    """Whether the reference has this span at `place`, and that place is paired outside it."""
    fits = start + length <= len(hypothesis) and place + length <= len(reference)
    if length > LONGEST_SHIFT or not fits or start <= partner[place] < start + length:
        return False
    for offset in range(1, length):
        if hypothesis[start + offset] != reference[place + offset]:
            return False
    return True
