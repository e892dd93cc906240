"""Meteor's beam search for an alignment. It is not optimal, so its scores need its very steps.

The search takes a step for each word of the reference, at which a path takes a match or skips.
A path is better for a higher gain, then for fewer chunks, then for less distance. Its cost is
`-gain * _GAIN + chunks * _CHUNK + distance`, so the lowest is the best. A chunk counts at its end.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.catalog.meteor.candidates import Candidates
from metrics.catalog.meteor.parameters import EXACT
from metrics.jit import inline, kernel, leaf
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
    """The paths, best first. The first three have two rows, at which the steps take turns."""

    costs: Integers
    last: Integers
    """The match that a path ends with, if its chunk is still open."""
    used: Integers
    """A bit for each word of the hypothesis that a path has matched."""
    parents: Words
    """For each step, the path that each of its paths came from."""
    taken: Words
    """For each step, the match that each path covers its word with, or `_NONE`."""


class _Pair(NamedTuple):
    """Where a pair starts among the words of the batch, and its size."""

    hypothesis: int
    reference: int
    steps: int
    blocks: int
    """Of 64 bits, in a path's `used`."""


def best_alignments(candidates: Candidates, pairs: Pairs) -> tuple[Candidates, Integers]:
    """The candidates that Meteor chooses, and the chunks that they form in each pair."""
    options, beam = _options(candidates, len(pairs.references.words)), _empty_beam(pairs)
    chosen, chunks = np.zeros(len(options.gains), bool), np.empty(len(pairs.hypothesis), np.int64)
    _search(pairs.hypotheses.offsets, pairs.references.offsets, options, beam, chosen, chunks)
    return candidates.take(np.flatnonzero(chosen)), chunks


def _options(candidates: Candidates, places: int) -> _Options:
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
    first = offsets_of(np.bincount(candidates.reference_start, minlength=places))
    return _Options(candidates, first, gains, fixed)


def _empty_beam(pairs: Pairs) -> _Beam:
    costs, last = np.empty((2, 2, _WIDTH), np.int64)
    used = np.empty((2, _WIDTH, pairs.hypothesis_lengths.max(initial=0) // 64 + 1), np.int64)
    parents, taken = np.empty((2, pairs.reference_lengths.max(initial=0), _WIDTH), np.int32)
    return _Beam(costs, last, used, parents, taken)


@kernel
def _search(
    hypotheses: Integers,
    references: Integers,
    options: _Options,
    beam: _Beam,
    chosen: NDArray[np.bool_],
    chunks: Integers,
) -> None:
    """`hypotheses` and `references` are the offsets of the sentences."""
    for number in range(len(chunks)):
        words = hypotheses[number + 1] - hypotheses[number]
        steps = references[number + 1] - references[number]
        pair = _Pair(hypotheses[number], references[number], steps, (words + 63) >> 6)
        paths = 1
        beam.costs[0, 0], beam.last[0, 0] = 0, _NONE
        for block in range(pair.blocks):
            beam.used[0, 0, block] = 0
        for step in range(pair.steps):
            paths = _extend(beam, paths, step, pair, options)
            _inherit(beam, paths, step, pair, options.candidates)
        chunks[number] = _trace_best(beam, paths, pair.steps, chosen)


@inline
def _trace_best(beam: _Beam, paths: int, steps: int, chosen: NDArray[np.bool_]) -> int:
    """End the open chunks, mark the matches of the best path, and return its number of chunks."""
    best, lowest, row = 0, _GAIN, steps & 1
    for path in range(paths):
        cost = beam.costs[row, path] + _CHUNK * (beam.last[row, path] != _NONE)
        if cost < lowest:
            best, lowest = path, cost
    for step in range(steps - 1, -1, -1):
        if beam.taken[step, best] != _NONE:
            chosen[beam.taken[step, best]] = True
        best = beam.parents[step, best]
    return (lowest & (_GAIN - 1)) // _CHUNK


@inline
def _extend(beam: _Beam, paths: int, step: int, pair: _Pair, options: _Options) -> int:
    """Offer every way for each path to deal with one reference word. Returns how many are kept."""
    candidates, place, row, kept = options.candidates, pair.reference + step, step & 1, 0
    for path in range(paths):
        cost, last, chunk_end = beam.costs[row, path], beam.last[row, path], _NONE
        if last != _NONE:
            if candidates.reference_start[last] + candidates.reference_length[last] > place:
                kept = _offer(beam, step, kept, cost, path, last)  # still inside a paraphrase
                continue
            chunk_end = candidates.hypothesis_start[last] + candidates.hypothesis_length[last]
        for match in range(options.first[place], options.first[place + 1]):
            start = candidates.hypothesis_start[match] - pair.hypothesis
            if _any_used(beam.used[row, path], start, candidates.hypothesis_length[match]):
                continue
            ends_chunk = last != _NONE and candidates.hypothesis_start[match] != chunk_end
            change, distance = _CHUNK * ends_chunk - _GAIN * options.gains[match], abs(start - step)
            if options.fixed[match]:
                kept = _offer(beam, step, kept, cost + change + distance, path, match)
                break
            kept = _offer(beam, step, kept, cost + change, path, match)
            # Meteor charges the distance to the parent, and so to the choices that come later.
            cost += distance
        else:  # no match was fixed, so the word may be skipped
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
    costs, parents, taken = beam.costs[(step + 1) & 1], beam.parents[step], beam.taken[step]
    if kept == _WIDTH:
        if cost >= costs[_WIDTH - 1]:
            return kept
        kept -= 1
    rank = kept
    while rank > 0 and costs[rank - 1] > cost:
        costs[rank] = costs[rank - 1]
        parents[rank], taken[rank] = parents[rank - 1], taken[rank - 1]
        rank -= 1
    costs[rank], parents[rank], taken[rank] = cost, parent, match
    return kept + 1


@leaf
def _inherit(beam: _Beam, paths: int, step: int, pair: _Pair, candidates: Candidates) -> None:
    """Give each path that was kept its parent's used words, and those of its own match."""
    row = (step + 1) & 1
    before, after = beam.used[step & 1], beam.used[row]
    for path in range(paths):
        match = beam.last[row, path] = beam.taken[step, path]
        for block in range(pair.blocks):
            after[path, block] = before[beam.parents[step, path], block]
        if match != _NONE:
            start = candidates.hypothesis_start[match] - pair.hypothesis
            for word in range(start, start + candidates.hypothesis_length[match]):
                after[path, word >> 6] |= 1 << (word & 63)
