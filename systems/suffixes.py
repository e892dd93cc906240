"""Sorting the positions of a corpus by the words that follow, for n-grams and for phrases.

The corpus is only read from end to end, so it may lie on disk. Its suffixes are dealt into shards
by their first two words, as many shards at a time as memory holds, and each is sorted on its own.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Ints, Longs, offsets_of
from systems.corpus import BOUNDARY
from systems.resources import Resources
from systems.threads import in_threads

Result = TypeVar("Result")

POSITION, PREVIOUS, WORDS = range(3)
"""A suffix is a row of its position, the word before it, and its first words."""

_SHARD_SIZE = 1 << 18
"""So many suffixes sort within the processor's cache."""
_SAMPLES_PER_SHARD = 32
_BYTES_AT_WORK = 24
"""For each number of a row: what sorting it and summarising it take."""


def sort_suffixes(
    words: Ints, depth: int, summarise: Callable[[Ints], Result], resources: Resources
) -> Iterator[Result]:
    """`summarise` of the rows of each shard, all in the order of their first `depth` words.

    Suffixes that share two words are in one shard. Boundaries follow the end of `words`.
    """
    vocabulary = int(words.max()) + 1
    bounds = _shard_bounds(words, max(_SHARD_SIZE, vocabulary))
    sizes = np.zeros(len(bounds) - 1, np.int64)
    _deal(words, bounds, sizes, np.empty((0, 0), np.int32))

    def finish(rows: Ints) -> Result:
        return summarise(rows.take(_radix_order(rows, vocabulary), axis=0))

    def finish_group(low: int, high: int) -> Iterator[Result]:
        starts = offsets_of(sizes[low:high])
        rows = np.empty((starts[-1], WORDS + depth), np.int32)
        _deal(words, bounds[low : high + 1], starts[:-1].copy(), rows)
        shards = np.split(rows, starts[1:-1])
        for start, end in _runs(sizes[low:high], share // (_BYTES_AT_WORK * (WORDS + depth))):
            yield from in_threads(finish, shards[start:end], resources.threads)
            resources.progress(low + end, len(sizes))

    share = resources.memory // 3  # One for the rows, one for the work on them, one for the caller.
    for low, high in _runs(sizes, share // (4 * (WORDS + depth))):
        yield from finish_group(low, high)


def _runs(sizes: Longs, room: int) -> Iterator[tuple[int, int]]:
    """Ranges of `sizes` that fit in `room`, or have only one member."""
    edges, start = offsets_of(sizes), 0
    while start < len(sizes):
        end = max(int(np.searchsorted(edges, edges[start] + room, "right")) - 1, start + 1)
        yield start, end
        start = end


def _shard_bounds(words: Ints, size: int) -> Longs:
    """The keys at which shards of about `size` start, and one beyond the last. None is empty."""
    stride = max(size // _SAMPLES_PER_SHARD, 1)
    keys = np.sort(words[:-1:stride].astype(np.int64) << 32 | words[1::stride])
    chosen = keys[_SAMPLES_PER_SHARD::_SAMPLES_PER_SHARD]
    return np.array([0, *np.unique(chosen[chosen > keys[:1]]), 2**62], np.int64)


@kernel
def _deal(words: Ints, bounds: Longs, places: Longs, rows: Ints) -> None:
    """Advance the place of each suffix's shard, and write the suffix there if there are `rows`."""
    for position in range(len(words)):
        key = words[position] << 32 | _word_at(words, position + 1)
        if not bounds[0] <= key < bounds[-1]:
            continue
        shard, size = 0, len(places)
        while size > 1:
            shard += size // 2 * (bounds[shard + size // 2] <= key)
            size -= size // 2
        if len(rows):
            row = places[shard]
            rows[row, POSITION] = position
            for column in range(PREVIOUS, rows.shape[1]):
                rows[row, column] = _word_at(words, position + column - WORDS)
        places[shard] += 1


@inline
def _word_at(words: Ints, position: int) -> int:
    return words[np.uint64(position)] if 0 <= position < len(words) else BOUNDARY


def _radix_order(rows: Ints, vocabulary: int) -> Ints:
    order = np.arange(len(rows), dtype=np.int32)
    spare, keys = np.empty_like(order), np.empty_like(order)
    for column in reversed(range(WORDS, rows.shape[1])):
        _sort_by_word(rows, column, order, np.zeros(vocabulary + 1, np.int32), keys, spare)
        order, spare = spare, order
    return order


@kernel
def _sort_by_word(
    rows: Ints, column: int, order: Ints, places: Ints, keys: Ints, reordered: Ints
) -> None:
    """One stable pass of a radix sort."""
    for index, row in enumerate(order):
        keys[index] = rows[np.uint64(row), column]
        places[keys[index] + 1] += 1
    for word in range(1, len(places)):
        places[word] += places[word - 1]
    for index, word in enumerate(keys):
        reordered[places[word]] = order[index]
        places[word] += 1
