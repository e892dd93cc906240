"""Reading the target sides of patterns off their occurrences in the corpus.

A gap at the edge of a pattern takes the fewest words that make the whole consistent. A target side
may take in unaligned words at its ends.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Ints, Longs, Record, Records, record
from systems.corpus import BOUNDARY, RESERVED
from systems.heap import drop_top, entry, heapify, item_of
from systems.rules.consistency import is_aligned, orientations, project, translation
from systems.rules.grammar import (
    EDGES,
    FIRST_GAP,
    LEFT_EDGE,
    NO_LINK,
    REORDERING_COLUMNS,
    RIGHT_EDGE,
)
from systems.rules.index import DEPTH, Index
from systems.rules.occurrences import MAX_CHUNKS, Chunks, find_occurrences, new_chunks, split_chunks
from systems.rules.orientation import BACKWARD, FORWARD
from systems.table import EMPTY, SLOT, find, mix

MAX_TARGET = 14
"""The most words and gaps in a target side."""
TARGET_SPAN, TARGET_BUDGET = 16, 100
"""How far, and at how many places, a target side with inner gaps is sought."""

TALLY = record(
    pattern="i4",
    size="i4",
    count="f4",
    target_count="f4",
    source_lexical="f4",
    target_lexical="f4",
    source_unaligned="f4",
    target_unaligned="f4",
    orientations=f"{REORDERING_COLUMNS}f4",
    words=f"{MAX_TARGET}i4",
    links=f"{MAX_TARGET}i1",
)
"""A target side of a pattern. `count` is over the sample and all alignments, and `target_count`
estimates its occurrences in the corpus. The lexical weights are the best that were seen, and the
unaligned words and the links are of that occurrence."""
PATTERN = record(
    occurrences="f4",
    sampled="f4",
    consistent="f4",
    count="f4",
    kinds="f4",
    orientations=f"{REORDERING_COLUMNS}f4",
)
"""A source side. `sampled` and `consistent` count each occurrence once for each alignment; `count`
and `orientations` sum over its `kinds` of target side, also those that are not kept."""


class Recipe(NamedTuple):
    words: int
    """The most words in a phrase."""
    span: int
    """The most source words that a rule with gaps is read from."""
    gaps: int
    symbols: int
    sample: int
    options: int
    placeholders: int
    """So many words after the reserved ones must stand equally often on both sides of a rule."""
    deletion: bool
    """Whether a rule may lack aligned words, so that its source words translate to nothing."""
    loose: int = 2
    """The most unaligned words that a target side takes in at each end."""


class Bench(NamedTuple):
    """Where the target sides of one pattern are counted."""

    index: Index
    recipe: Recipe
    chunks: Chunks
    tallies: Records
    table: Records
    slots: Longs
    size: Longs
    gaps: Longs
    """The target span of each gap of the occurrence in hand."""
    terminals: Longs
    """The positions of its source words."""


@kernel
def extract(
    index: Index, recipe: Recipe, text: Ints, skeletons: Records, patterns: Records, kept: Records
) -> int:
    """Describe the patterns of skeletons in `text`, and keep the best target sides of each.

    Returns the number of rows of `kept` that were filled.
    """
    room = recipe.sample * index.source.tokens.shape[1] * (recipe.loose + 1) ** 2 + 1
    bench = Bench(
        index,
        recipe,
        new_chunks(MAX_TARGET),
        np.empty(room, TALLY),
        np.zeros(2 * room, SLOT),
        np.empty(room, np.int64),
        np.zeros(1, np.int64),
        np.empty((2, 2), np.int64),
        np.empty(DEPTH, np.int64),
    )
    found = np.empty((4 * recipe.sample, MAX_CHUNKS), np.int32)
    written = 0
    for number, skeleton in enumerate(skeletons):
        if skeleton.length:
            written = _read_skeleton(bench, text, skeleton, found, patterns, number, kept, written)
    for tally in kept[:written]:
        count = split_chunks(tally.words[: tally.size], bench.chunks)
        if count:
            tally.target_count = find_occurrences(
                index.target, bench.chunks, count, TARGET_SPAN, TARGET_BUDGET, found[:0]
            )[1]
    return written


@leaf
def _read_skeleton(
    bench: Bench,
    text: Ints,
    skeleton: Record,
    found: Ints,
    patterns: Records,
    number: int,
    kept: Records,
    written: int,
) -> int:
    recipe, source = bench.recipe, bench.index.source
    count, words = _spell(bench.chunks, text, skeleton)
    room = found[: recipe.sample] if count == 1 else found
    rows, total = find_occurrences(source, bench.chunks, count, recipe.span, len(found), room)
    sample = min(rows, recipe.sample)
    for edges in range(EDGES):
        gaps = count - 1 + (edges & LEFT_EDGE > 0) + (edges & RIGHT_EDGE > 0)
        if rows == 0 or gaps > recipe.gaps or (gaps and words + gaps > recipe.symbols):
            continue
        pattern = patterns[EDGES * number + edges]
        pattern.occurrences, pattern.sampled = total, sample * source.tokens.shape[1]
        for draw in range(sample):
            starts = found[draw * rows // sample]
            for alignment in range(source.tokens.shape[1]):
                pattern.consistent += _read_occurrence(bench, starts, count, edges, alignment)
        written = _keep_best(bench, pattern, EDGES * number + edges, kept, written)
    return written


@inline
def _spell(chunks: Chunks, text: Ints, skeleton: Record) -> tuple[int, int]:
    """Copy a skeleton's words into `chunks`, and return the numbers of chunks and of words."""
    bounds = (0, skeleton.gap1 + skeleton.size1, skeleton.gap2 + skeleton.size2)
    ends = (skeleton.gap1 + 0, skeleton.gap2 + 0, skeleton.length + 0)
    count = 1 + (skeleton.size1 > 0) + (skeleton.size2 > 0)
    for chunk in range(count):
        chunks.lengths[chunk] = ends[chunk if chunk < count - 1 else -1] - bounds[chunk]
        for offset in range(chunks.lengths[chunk]):
            chunks.words[chunk, offset] = text[skeleton.start + bounds[chunk] + offset]
    return count, skeleton.length - skeleton.size1 - skeleton.size2


@leaf
def _read_occurrence(bench: Bench, starts: Ints, count: int, edges: int, alignment: int) -> bool:
    """Count the target sides of one occurrence under one alignment. False if it has none."""
    index, lengths, words = bench.index, bench.chunks.lengths, 0
    gaps = edges & LEFT_EDGE
    for chunk in range(count):
        if chunk:
            gap_start = starts[chunk - 1] + lengths[chunk - 1]
            if not _fill_gap(bench, gaps, alignment, gap_start, starts[chunk] + 0):
                return False
            gaps += 1
        for offset in range(lengths[chunk]):
            bench.terminals[words] = starts[chunk] + offset
            words += 1
    start, end = _widen(
        bench, edges, gaps, alignment, starts[0] + 0, bench.terminals[words - 1] + 1
    )
    gaps += edges & RIGHT_EDGE > 0
    if start == end:
        return False
    low, high = translation(index, alignment, start, end)
    if low == high:
        return words == 1 and gaps == 0 and _count_deletion(bench, alignment, start)
    counted = False
    for first in range(low, low - bench.recipe.loose - 1, -1):
        if first < low and is_aligned(index.target, alignment, first):
            break
        for last in range(high, high + bench.recipe.loose + 1):
            if last > high and is_aligned(index.target, alignment, last - 1):
                break
            tally = _count_target(bench, alignment, words, gaps, first, last)
            counted |= tally >= 0
            if tally >= 0 and bench.recipe.gaps == 0:
                steps = orientations(index, alignment, start, end, first, last)
                _count_orientations(bench.tallies[tally], steps[0], steps[1])
    return counted


@leaf
def _fill_gap(bench: Bench, gap: int, alignment: int, start: int, end: int) -> bool:
    bench.gaps[gap, 0], bench.gaps[gap, 1] = translation(bench.index, alignment, start, end)
    return bench.gaps[gap, 0] < bench.gaps[gap, 1]


@leaf
def _widen(
    bench: Bench, edges: int, right_gap: int, alignment: int, start: int, end: int
) -> tuple[int, int]:
    """The least span around a skeleton that is consistent with gaps at its `edges`, else empty."""
    if edges == 0:
        return start, end
    index, span = bench.index, bench.recipe.span
    low, high = project(index.source, alignment, start, end)
    least, most = project(index.target, alignment, low, high)
    left = start - min(least, start - (edges & LEFT_EDGE > 0))
    right = max(most, end + (edges & RIGHT_EDGE > 0)) - end
    if (left and not edges & LEFT_EDGE) or (right and not edges & RIGHT_EDGE):
        return 0, 0
    for first in range(start - left, end + right - span - 1 if left else start - 1, -1):
        if index.source.words[first] == BOUNDARY:
            break
        if left and not _fill_gap(bench, 0, alignment, first, start):
            continue
        for last in range(end + right, first + span + 1 if right else end + 1):
            if index.source.words[last - 1] == BOUNDARY:
                break
            if right and not _fill_gap(bench, right_gap, alignment, end, last):
                continue
            if translation(index, alignment, first, last)[1]:
                return first, last
    return 0, 0


@leaf
def _count_deletion(bench: Bench, alignment: int, position: int) -> bool:
    if is_aligned(bench.index.source, alignment, position):
        return False
    return _count_target(bench, alignment, 1, 0, 0, 0) >= 0


@leaf
def _count_target(bench: Bench, alignment: int, words: int, gaps: int, low: int, high: int) -> int:
    """Count the target side from `low` to `high`, and return its tally, or -1 if it is no rule."""
    source, target, draft = bench.index.source, bench.index.target, bench.tallies[bench.size[0]]
    draft.size = draft.target_unaligned = draft.source_unaligned = 0
    draft.target_lexical = draft.source_lexical = 0
    key, balance, position = 1, 0, low
    while position < high:
        if draft.size == min(bench.recipe.words + bench.recipe.loose, MAX_TARGET):
            return -1
        symbol, link, token = target.words[position], NO_LINK, target.tokens[position, alignment]
        position += 1
        for gap in range(gaps):
            if position - 1 == bench.gaps[gap, 0]:
                symbol, position = FIRST_GAP - gap, bench.gaps[gap, 1]
                break
        if symbol >= 0:
            for terminal in range(words):
                link = terminal if bench.terminals[terminal] == token.low else link
            draft.target_lexical += token.lexical
            draft.target_unaligned += link == NO_LINK
            balance += _mark(bench.recipe, symbol)
        draft.words[draft.size], draft.links[draft.size] = symbol, link
        draft.size += 1
        key = mix(key, symbol)
    for position in bench.terminals[:words]:
        draft.source_lexical += source.tokens[position, alignment].lexical
        draft.source_unaligned += not is_aligned(source, alignment, position)
        balance -= _mark(bench.recipe, source.words[position])
    deletes = draft.source_unaligned == words
    if balance or (deletes and not (bench.recipe.deletion and words == 1)):
        return -1
    _link_placeholders(bench, draft, words)
    return _merge(bench, key)


@inline
def _link_placeholders(bench: Bench, draft: Record, words: int) -> None:
    """An aligner cannot tell placeholders of one class apart, so they keep their order."""
    taken = 0
    for symbol in range(draft.size):
        if _mark(bench.recipe, draft.words[symbol]):
            for terminal in range(words):
                same = bench.index.source.words[bench.terminals[terminal]] == draft.words[symbol]
                if same and not taken >> terminal & 1:
                    draft.links[symbol] = terminal
                    taken |= 1 << terminal
                    break


@inline
def _mark(recipe: Recipe, word: int) -> int:
    """A digit of its own for each placeholder, so that one sum compares all their counts."""
    placeholder = word - len(RESERVED)
    return 1 << 4 * placeholder if 0 <= placeholder < recipe.placeholders else 0


@inline
def _merge(bench: Bench, key: int) -> int:
    """Add the drafted tally to that of the same target side, or make it the first."""
    index = find(bench.table, key)
    slot, draft = bench.table[index], bench.tallies[bench.size[0]]
    if slot.key == EMPTY:
        slot.key, slot.value, bench.slots[bench.size[0]] = key, bench.size[0], index
        bench.size[0] += 1
        draft.count = draft.target_count = 0
        for column in range(REORDERING_COLUMNS):
            draft.orientations[column] = 0
    tally = bench.tallies[slot.value]
    tally.count += 1
    if draft.source_lexical + draft.target_lexical > tally.source_lexical + tally.target_lexical:
        tally.source_lexical, tally.target_lexical = draft.source_lexical, draft.target_lexical
        tally.source_unaligned = draft.source_unaligned
        tally.target_unaligned = draft.target_unaligned
        for symbol in range(draft.size):
            tally.links[symbol] = draft.links[symbol]
    return slot.value


@inline
def _count_orientations(tally: Record, backward: int, forward: int) -> None:
    for model in range(2):
        tally.orientations[BACKWARD[backward, model]] += 1
        tally.orientations[FORWARD[forward, model]] += 1


@leaf
def _keep_best(bench: Bench, pattern: Record, number: int, kept: Records, written: int) -> int:
    """Sum the tallies into `pattern`, copy the likeliest to `kept`, and clear the bench."""
    size, heap = bench.size[0], bench.slots
    pattern.kinds = size
    for item in range(size):
        tally = bench.tallies[item]
        tally.pattern = number
        pattern.count += tally.count
        for column in range(REORDERING_COLUMNS):
            pattern.orientations[column] += tally.orientations[column]
        bench.table[bench.slots[item]].key = EMPTY
        lexical = tally.source_lexical + tally.target_lexical
        heap[item] = entry(np.log(tally.count) + 0.2 * lexical, item)
    heapify(heap, size)
    for _ in range(min(size, bench.recipe.options)):
        kept[written] = bench.tallies[item_of(heap[0])]
        written += 1
        size = drop_top(heap, size)
    bench.size[0] = 0
    return written
