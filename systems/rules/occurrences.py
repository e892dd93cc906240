"""Finding a skeleton in one side of the corpus.

Each run of words, or *chunk*, is looked up in the suffix array. The other chunks are sought around
the occurrences of the rarest, of which an even sample is enough when there are many.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf, routine
from systems.arrays import Ints, Longs
from systems.corpus import BOUNDARY
from systems.prefetch import prefetch
from systems.rules.index import DEPTH, Side

MAX_CHUNKS = 3
_AHEAD = 8


class Chunks(NamedTuple):
    """A skeleton. The chunks that it lacks have length 0."""

    words: Ints
    """A row for each chunk."""
    lengths: Longs


@routine
def new_chunks(longest: int) -> Chunks:
    return Chunks(np.empty((MAX_CHUNKS, longest), np.int32), np.empty(MAX_CHUNKS, np.int64))


@leaf
def split_chunks(symbols: Ints, chunks: Chunks) -> int:
    """Part `symbols` at their gaps, which are negative, and return the number of chunks."""
    count = 0
    for chunk in range(MAX_CHUNKS):
        chunks.lengths[chunk] = 0
    for symbol in symbols:
        if symbol >= 0:
            chunks.words[count, chunks.lengths[count]] = symbol
            chunks.lengths[count] += 1
        elif chunks.lengths[count]:
            count += 1
    return int(count + (chunks.lengths[count] > 0))


@leaf
def find_occurrences(
    side: Side, chunks: Chunks, count: int, span: int, budget: int, found: Ints
) -> tuple[int, float]:
    """Write the starts of the chunks into the rows of `found`, while there is room.

    An occurrence with gaps is at most `span` words long. At most `budget` places are looked at.
    Returns the number of rows written, and an estimate of the number of all occurrences.
    """
    anchor, low, high = 0, 0, len(side.words) + 1
    for chunk in range(count):
        first, last = suffix_range(side, chunks.words[chunk], chunks.lengths[chunk])
        if last - first < high - low:
            anchor, low, high = chunk, first, last
    looks = min(high - low, budget if count > 1 else len(found))
    seen = 0
    for look in range(-2 * _AHEAD, looks):
        # The places lie far apart. Each is asked for in two stages, well before it is looked at.
        if look + 2 * _AHEAD < looks:
            prefetch(side.suffixes, _evenly(low, high, looks, look + 2 * _AHEAD))
        if count > 1 and 0 <= look + _AHEAD < looks:
            ahead = side.suffixes[_evenly(low, high, looks, look + _AHEAD)]
            prefetch(side.words, ahead - span * (anchor > 0))
            prefetch(side.words, ahead)
            prefetch(side.words, ahead + span * (anchor < count - 1))
        if look < 0:
            continue
        position = side.suffixes[_evenly(low, high, looks, look)]
        if count > 1:
            seen = _around(side.words, chunks, count, anchor, position, span, found, seen)
        else:
            found[seen, 0] = position
            seen += 1
    share = seen / max(looks, 1) if count > 1 else 1.0
    return min(seen, len(found)), share * (high - low)


@inline
def _evenly(low: int, high: int, looks: int, look: int) -> int:
    return low + (2 * look + 1) * (high - low) // (2 * looks)


@leaf
def suffix_range(side: Side, words: Ints, length: int) -> tuple[int, int]:
    """The suffixes that start with the first `length` of `words`."""
    if words[0] >= len(side.first) - 1:
        return 0, 0
    low, high = side.first[words[0]], side.first[words[0] + 1]
    for offset in range(1, min(length, DEPTH)):
        low, high = _narrow(side, low, high, offset, words[offset])
    return low, high


@leaf
def _narrow(side: Side, low: int, high: int, offset: int, word: int) -> tuple[int, int]:
    """The suffixes of a range that have `word` at `offset`."""
    while low < high:
        middle = (low + high) >> 1
        found = side.words[side.suffixes[middle] + offset]
        if found == word:
            start = _first_from(side, low, middle, offset, word)
            return start, _first_from(side, middle + 1, high, offset, word + 1)
        low, high = (middle + 1, high) if found < word else (low, middle)
    return low, low


@inline
def _first_from(side: Side, low: int, high: int, offset: int, word: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if side.words[side.suffixes[middle] + offset] < word:
            low = middle + 1
        else:
            high = middle
    return low


@inline
def _around(
    words: Ints, chunks: Chunks, count: int, anchor: int, at: int, span: int, found: Ints, seen: int
) -> int:
    """Add the occurrences that have the `anchor` chunk at `at`."""
    lengths = chunks.lengths
    earliest = max(at + lengths[anchor] - span, 0)
    for first in range(at if anchor == 0 else earliest, at + 1 if anchor == 0 else at - lengths[0]):
        if not _stands(words, chunks, 0, first):
            continue
        limit = min(first + span, len(words) - 1)
        for second in _starts(anchor == 1, at, first + lengths[0] + 1, limit - lengths[1]):
            if not _stands(words, chunks, 1, second):
                continue
            if count == 2:
                seen = _note(words, found, seen, first, second, second)
                continue
            for third in _starts(anchor == 2, at, second + lengths[1] + 1, limit - lengths[2]):
                if _stands(words, chunks, 2, third):
                    seen = _note(words, found, seen, first, second, third)
    return seen


@inline
def _starts(anchored: bool, at: int, earliest: int, latest: int) -> range:
    if anchored:
        return range(max(at, earliest), min(at, latest) + 1)
    return range(earliest, latest + 1)


@inline
def _stands(words: Ints, chunks: Chunks, chunk: int, start: int) -> bool:
    for offset in range(chunks.lengths[chunk]):
        if words[np.uint64(start + offset)] != chunks.words[chunk, offset]:
            return False
    return True


@inline
def _note(words: Ints, found: Ints, seen: int, first: int, second: int, third: int) -> int:
    for position in range(first, third):
        if words[position] == BOUNDARY:
            return seen
    if seen < len(found):
        found[seen, 0], found[seen, 1], found[seen, 2] = first, second, third
    return seen + 1


@kernel
def longest_phrases(side: Side, words: Ints) -> Ints:
    """For each position of `words`, the length of the longest phrase from there in the corpus."""
    longest = np.zeros(len(words), np.int32)
    for start in range(len(words)):
        while longest[start] < DEPTH and words[start + longest[start]] != BOUNDARY:
            low, high = suffix_range(side, words[start:], longest[start] + 1)
            if low == high:
                break
            longest[start] += 1
    return longest
