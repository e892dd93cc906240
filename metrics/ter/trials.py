"""What a shift would do to the edit distance, found without filling the table again.

In a short sentence the true distance rules out most shifts. In a long one a shift has a local
effect, which is remembered until the words around it move.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from metrics.sentences import Integers, Words
from metrics.ter.levenshtein import BitVectors, empty_bit_vectors, levenshtein, note_columns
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

    The beam cannot lose a path that costs no more than `sure[0]`: its width, plus the words that
    the reference lacks, which every path pays for.
    """

    words: Words
    bits: BitVectors
    clock: Integers
    sure: Integers
    moved: Words
    memo: Words
    short: int


def empty_trials(longest: int) -> Trials:
    words, moved = np.empty((2, longest), np.int32)
    clock, sure = np.zeros((2, 1), np.int64)
    memo = np.zeros((longest, _SLOTS, 4), np.int32)
    return Trials(words, empty_bit_vectors(min(longest, SHORT)), clock, sure, moved, memo, SHORT)


@leaf
def begin(trials: Trials, hypothesis: Words, reference: Words) -> None:
    """Turn to another pair."""
    trials.clock[0] += 1
    trials.sure[0] = BEAM
    for place in range(len(hypothesis)):
        trials.words[place], trials.moved[place] = hypothesis[place], trials.clock[0]
        trials.sure[0] += hypothesis[place] == len(reference)
    if _is_short(hypothesis, reference, trials):
        note_columns(trials.bits, hypothesis, reference)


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
    short = _is_short(hypothesis, reference, trials)
    cost = levenshtein(trials.bits, words, low, len(reference)) if short else 0
    if not short or trials.sure[0] < cost < bound:
        rise, settled = revise(table, words, low, high, reference)
        memo[_KEY], memo[_TIME], memo[_SETTLED], memo[_RISE] = key, trials.clock[0], settled, rise
        cost = distance + rise
    _copy(hypothesis[low:high], words[low:])
    return cost


@leaf
def apply(shift: Shift, hypothesis: Words, reference: Words, table: Table, trials: Trials) -> int:
    """Change the hypothesis, and return the first place that changed. The table is left stale."""
    low, high = _extent(shift)
    words, settled = trials.words[: len(hypothesis)], len(hypothesis)
    _write(shift, hypothesis, words)
    if _is_short(hypothesis, reference, trials):
        note_columns(trials.bits, words, reference)
    else:
        _, settled = revise(table, words, low, high, reference)
    trials.clock[0] += 1
    for place in range(low, settled):
        hypothesis[place], trials.moved[place] = words[place], trials.clock[0]
    return low


@inline
def _is_short(hypothesis: Words, reference: Words, trials: Trials) -> bool:
    return len(hypothesis) <= trials.short and len(reference) <= trials.short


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
    if landing < start:
        _copy(words[landing:start], shifted[landing + length :])
    else:
        _copy(words[start + length : landing + length], shifted[start:])
    _copy(words[start : start + length], shifted[landing:])


@inline
def _copy(words: Words, to: Words) -> None:
    for place in range(len(words)):
        to[place] = words[place]
