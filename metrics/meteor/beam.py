"""Meteor's beam search for an alignment. It is not optimal, so its scores need its very steps.

A path is better for a higher gain, then for fewer chunks, then for less distance. One integer
holds all three, and the lowest is the best.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.jit import inline, kernel, leaf
from metrics.meteor.candidates import Candidates
from metrics.meteor.parameters import EXACT
from metrics.references import Pairs
from metrics.sentences import Integers, Words, offsets_of, ranges

_WIDTH = 40
_CHUNK = 1 << 34
_GAIN = 1 << 48
_NONE = -1


class _Options(NamedTuple):
    """The candidates, with `first[place]` the first of those at a place of the references.

    On each side, an exact match gains its length and any other half of it, rounded down.
    A fixed candidate shares no word with another, and cannot be skipped.
    """

    candidates: Candidates
    first: Integers
    gains: Integers
    fixed: NDArray[np.bool_]


class _Beam(NamedTuple):
    """The paths, best first, before and after a place: the first index is the place's parity.

    `last` is the match that a path ends with, if its chunk is still open. `used` has a bit for
    each matched word of the hypothesis. `parents` and `taken` lead back, from every place.
    """

    costs: Integers
    last: Integers
    used: Integers
    parents: Words
    taken: Words


def best_alignments(candidates: Candidates, pairs: Pairs) -> tuple[Candidates, Integers]:
    """The candidates that Meteor chooses, and the chunks that they form in each pair."""
    exact = candidates.matcher == EXACT
    gains = np.zeros(len(exact), np.int64)
    fixed = np.ones(len(exact), bool)
    for starts, lengths in (
        (candidates.hypothesis_start, candidates.hypothesis_length),
        (candidates.reference_start, candidates.reference_length),
    ):
        gains += np.where(exact, lengths, lengths // 2)
        contested = offsets_of(np.bincount(ranges(starts, lengths)) > 1)
        fixed &= contested[starts + lengths] == contested[starts]
    places = len(pairs.references.words)
    first = offsets_of(np.bincount(candidates.reference_start, minlength=places))
    costs, last = np.empty((2, 2, _WIDTH), np.int64)
    used = np.empty((2, _WIDTH, pairs.hypothesis_lengths.max(initial=0) // 64 + 1), np.int64)
    parents, taken = np.empty((2, pairs.reference_lengths.max(initial=0), _WIDTH), np.int32)
    chosen, chunks = np.zeros(len(gains), bool), np.empty(len(pairs.hypothesis), np.int64)
    options = _Options(candidates, first, gains, fixed)
    beam = _Beam(costs, last, used, parents, taken)
    _search(pairs.hypotheses.offsets, pairs.references.offsets, options, beam, chosen, chunks)
    return candidates.take(np.flatnonzero(chosen)), chunks


@kernel
def _search(
    hypothesis_offsets: Integers,
    reference_offsets: Integers,
    options: _Options,
    beam: _Beam,
    chosen: NDArray[np.bool_],
    chunks: Integers,
) -> None:
    for pair in range(len(chunks)):
        origin = hypothesis_offsets[pair], reference_offsets[pair]
        length = reference_offsets[pair + 1] - reference_offsets[pair]
        blocks = (hypothesis_offsets[pair + 1] - hypothesis_offsets[pair] + 63) >> 6
        paths = 1
        beam.costs[0, 0], beam.last[0, 0] = 0, _NONE
        for block in range(blocks):
            beam.used[0, 0, block] = 0
        for step in range(length):
            paths = _extend(beam, paths, step, origin, options)
            _inherit(beam, paths, step, blocks, origin, options.candidates)
        best, lowest = 0, _GAIN
        for path in range(paths):
            cost = beam.costs[length & 1, path] + _CHUNK * (beam.last[length & 1, path] != _NONE)
            if cost < lowest:
                best, lowest = path, cost
        chunks[pair] = (lowest & (_GAIN - 1)) // _CHUNK
        for step in range(length - 1, -1, -1):
            if beam.taken[step, best] != _NONE:
                chosen[beam.taken[step, best]] = True
            best = beam.parents[step, best]


@inline
def _extend(beam: _Beam, paths: int, step: int, origin: tuple[int, int], options: _Options) -> int:
    """Offer every way for each path to deal with one reference word. Returns how many are kept."""
    candidates, place, kept = options.candidates, origin[1] + step, 0
    for path in range(paths):
        cost, last = beam.costs[step & 1, path], beam.last[step & 1, path]
        chunk_end = _NONE
        if last != _NONE:
            if candidates.reference_start[last] + candidates.reference_length[last] > place:
                kept = _offer(beam, step, kept, cost, path, last)
                continue
            chunk_end = candidates.hypothesis_start[last] + candidates.hypothesis_length[last]
        for match in range(options.first[place], options.first[place + 1]):
            start = candidates.hypothesis_start[match] - origin[0]
            if _any_used(beam.used[step & 1, path], start, candidates.hypothesis_length[match]):
                continue
            breaks = last != _NONE and start + origin[0] != chunk_end
            change = _CHUNK * breaks - _GAIN * options.gains[match]
            if options.fixed[match]:
                kept = _offer(beam, step, kept, cost + change + abs(start - step), path, match)
                break
            kept = _offer(beam, step, kept, cost + change, path, match)
            # Meteor charges the distance to the parent, and so to the choices that come later.
            cost += abs(start - step)
        else:
            kept = _offer(beam, step, kept, cost + _CHUNK * (last != _NONE), path, _NONE)
    return kept


@inline
def _any_used(used: Integers, start: int, length: int) -> bool:
    found = 0
    for word in range(start, start + length):
        found |= used[word >> 6] >> (word & 63)
    return found & 1 != 0


@inline
def _offer(beam: _Beam, step: int, kept: int, cost: int, parent: int, match: int) -> int:
    """Insert a path behind all that are as good, if the beam has room there."""
    costs, parents, taken = beam.costs[~step & 1], beam.parents[step], beam.taken[step]
    if kept == _WIDTH:
        if cost >= costs[_WIDTH - 1]:
            return kept
        kept -= 1
    rank = kept
    while rank > 0 and costs[rank - 1] > cost:
        costs[rank], parents[rank], taken[rank] = (
            costs[rank - 1],
            parents[rank - 1],
            taken[rank - 1],
        )
        rank -= 1
    costs[rank], parents[rank], taken[rank] = cost, parent, match
    return kept + 1


@leaf
def _inherit(
    beam: _Beam, paths: int, step: int, blocks: int, origin: tuple[int, int], candidates: Candidates
) -> None:
    """Give each path that was kept its parent's used words, and those of its own match."""
    before, after = beam.used[step & 1], beam.used[~step & 1]
    for path in range(paths):
        match = beam.last[~step & 1, path] = beam.taken[step, path]
        for block in range(blocks):
            after[path, block] = before[beam.parents[step, path], block]
        if match != _NONE:
            start = candidates.hypothesis_start[match] - origin[0]
            for word in range(start, start + candidates.hypothesis_length[match]):
                after[path, word >> 6] |= 1 << (word & 63)
