"""What a shift would do to the edit distance, found without filling the table again.

In a short sentence the true distance rules out most shifts. In a long one a shift has a local
effect, which is remembered until the words around it move.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from metrics.sentences import Integers, Words
from metrics.ter.levenshtein import BitVectors, empty_bit_vectors, levenshtein, set_reference
from metrics.ter.table import BEAM, Table, revise

SHORT = 512
_SLOTS = 128
_KEY, _TIME, _SETTLED, _RISE = range(4)

Shift = tuple[int, int, int]
"""A span's start and length, and the place where it starts after the shift."""


class Trials(NamedTuple):
    """`words` is the hypothesis, except while a shift is being tried on it.

    `clock[0]` ticks at every change of the hypothesis, and `moved` has the last tick at which each
    column of the table changed. `memo[start]` is a small hash table of the shifts from `start`.
    """

    words: Words
    bits: BitVectors
    clock: Integers
    moved: Words
    memo: Words
    short: int


def empty_trials(longest: int) -> Trials:
    words, moved = np.empty((2, longest), np.int32)
    memo = np.zeros((longest, _SLOTS, 4), np.int32)
    return Trials(
        words, empty_bit_vectors(min(longest, SHORT)), np.zeros(1, np.int64), moved, memo, SHORT
    )


@leaf
def begin(trials: Trials, hypothesis: Words, reference: Words) -> None:
    """Turn to another pair."""
    if len(reference) <= trials.short:
        set_reference(trials.bits, reference)
    trials.clock[0] += 1
    for place in range(len(hypothesis)):
        trials.words[place], trials.moved[place] = hypothesis[place], trials.clock[0]


@leaf
def distance_after(
    shift: Shift, hypothesis: Words, reference: Words, bound: int, table: Table, trials: Trials
) -> int:
    """tercom's distance after `shift`. If that is `bound` or more, any such number."""
    start, length, landing = shift
    distance: int = table.costs[len(hypothesis), len(reference)]
    key = 16 * landing + length
    memo = trials.memo[start, (landing + 13 * length) % _SLOTS]
    low, high = _extent(shift)
    if memo[_KEY] == key and _last_move(trials.moved[low : memo[_SETTLED]]) <= memo[_TIME]:
        return distance + memo[_RISE]  # type: ignore[no-any-return]
    words = trials.words[: len(hypothesis)]
    _write(shift, hypothesis, words)
    short = len(hypothesis) <= trials.short and len(reference) <= trials.short
    cost = levenshtein(words, len(reference), trials.bits) if short else 0
    # The beam cannot lose a path that costs no more than its width.
    if not short or BEAM < cost < bound:
        rise, settled = revise(table, words, low, high, reference)
        memo[_KEY], memo[_TIME], memo[_SETTLED], memo[_RISE] = key, trials.clock[0], settled, rise
        cost = distance + rise
    for place in range(low, high):
        words[place] = hypothesis[place]
    return cost


@leaf
def apply(shift: Shift, hypothesis: Words, reference: Words, table: Table, trials: Trials) -> None:
    """Change the hypothesis. The table must then be filled again."""
    low, high = _extent(shift)
    _write(shift, hypothesis, trials.words)
    _, settled = revise(table, trials.words[: len(hypothesis)], low, high, reference)
    trials.clock[0] += 1
    for place in range(low, settled):
        hypothesis[place], trials.moved[place] = trials.words[place], trials.clock[0]


@inline
def _extent(shift: Shift) -> tuple[int, int]:
    start, length, landing = shift
    return (start, landing + length) if start < landing else (landing, start + length)


@inline
def _last_move(moved: Words) -> int:
    last = 0
    for place in range(len(moved)):
        last = moved[place] if moved[place] > last else last
    return last


@inline
def _write(shift: Shift, words: Words, shifted: Words) -> None:
    start, length, landing = shift
    for place in range(landing, start):
        shifted[place + length] = words[place]
    for place in range(start, landing):
        shifted[place] = words[place + length]
    for offset in range(length):
        shifted[landing + offset] = words[start + offset]
