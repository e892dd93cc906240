"""What a shift would do to the edit distance, found without filling the table again.

In a short sentence the true distance rules out most shifts. In a long one a shift has a local
effect, which is remembered until the words around it move.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.catalog.ter.levenshtein import BitVectors, empty_bit_vectors, levenshtein, note_columns
from metrics.catalog.ter.table import BEAM, Table, revise
from metrics.jit import inline, leaf
from metrics.sentences import Words

SHORT = 512
_SLOTS = 128
_MEMO = np.dtype([("key", "i4"), ("time", "i4"), ("settled", "i4"), ("rise", "i4")], align=True)
"""A shift made the distance `rise` at this `time`, whatever the columns from `settled` on."""
_STATE = np.dtype([("clock", "i8"), ("sure", "i8")], align=True)
"""`clock` ticks at every change of the hypothesis. The beam cannot lose a path that costs no more
than `sure`: its width, plus the words that the reference lacks, which every path pays for."""

Shift = tuple[int, int, int]
"""A span's start and length, and the place where it starts after the shift."""


class Trials(NamedTuple):
    words: Words
    """The hypothesis, except while a shift is being tried on it."""
    bits: BitVectors
    state: Any
    moved: Words
    """For each column of the table, the last tick at which it changed."""
    memo: NDArray[Any]
    """For each start, a small hash table of the shifts from there."""
    short: int
    """The longest sentence for which the true distance is tried first."""


def empty_trials(longest: int) -> Trials:
    words, moved = np.empty((2, longest), np.int32)
    bits, memo = empty_bit_vectors(min(longest, SHORT)), np.zeros((longest, _SLOTS), _MEMO)
    return Trials(words, bits, np.zeros(1, _STATE)[0], moved, memo, SHORT)


@leaf
def begin(trials: Trials, hypothesis: Words, reference: Words) -> None:
    """Turn to another pair."""
    trials.state.clock += 1
    trials.state.sure = BEAM
    for place in range(len(hypothesis)):
        trials.words[place], trials.moved[place] = hypothesis[place], trials.state.clock
        trials.state.sure += hypothesis[place] == len(reference)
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
    if memo.key == key and _last_move(trials.moved[low : memo.settled]) <= memo.time:
        return distance + memo.rise  # type: ignore[no-any-return]
    words = trials.words[: len(hypothesis)]
    _write(shift, hypothesis, words)
    short = _is_short(hypothesis, reference, trials)
    cost = levenshtein(trials.bits, words, low, len(reference)) if short else 0
    if not short or trials.state.sure < cost < bound:
        rise, settled = revise(table, words, low, high, reference)
        memo.key, memo.time, memo.settled, memo.rise = key, trials.state.clock, settled, rise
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
    trials.state.clock += 1
    for place in range(low, settled):
        hypothesis[place], trials.moved[place] = words[place], trials.state.clock
    return low


@inline
def _is_short(hypothesis: Words, reference: Words, trials: Trials) -> bool:
    return len(hypothesis) <= trials.short and len(reference) <= trials.short


@inline
def _extent(shift: Shift) -> tuple[int, int]:
    """The places whose words a shift changes."""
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
    """Make the shift in `shifted`, which is a copy of `words`."""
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
