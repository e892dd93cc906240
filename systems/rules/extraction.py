"""Reading the target sides of patterns off their occurrences in the corpus.

A gap at the edge of a pattern takes the fewest words that make the whole consistent. A target side
may take in unaligned words at its ends.
"""

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Ints, Record, Records
from systems.corpus import BOUNDARY
from systems.prefetch import prefetch
from systems.rules.consistency import is_aligned, orientations, project, translation
from systems.rules.grammar import (
    EDGES,
    LEFT_EDGE,
    RIGHT_EDGE,
)
from systems.rules.index import DEPTH, Index
from systems.rules.occurrences import MAX_CHUNKS, Chunks, find_occurrences, new_chunks, split_chunks
from systems.rules.tallies import (
    MAX_TARGET,
    TALLY,
    Bench,
    Recipe,
    count_orientations,
    count_target,
    keep_best,
)
from systems.table import EMPTY, SLOT, find, mix

TARGET_SPAN, TARGET_BUDGET = 16, 100
"""How far, and at how many places, a target side with inner gaps is sought."""
_AHEAD = 2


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
    _count_targets(bench, kept[:written], np.zeros(2 * written + 1, SLOT), found[:0])
    return written


@leaf
def _count_targets(bench: Bench, tallies: Records, known: Records, nowhere: Ints) -> None:
    """Estimate how often each target side occurs. Those with the same chunks are sought once."""
    target, chunks = bench.corpus.target, bench.chunks
    for tally in tallies:
        key, count = 1, split_chunks(tally.words[: tally.size], chunks)
        for chunk in range(count):
            key = mix(key, BOUNDARY)
            for offset in range(chunks.lengths[chunk]):
                key = mix(key, chunks.words[chunk, offset])
        slot = known[find(known, key)]
        if count and slot.key == EMPTY:
            _, total = find_occurrences(target, chunks, count, TARGET_SPAN, TARGET_BUDGET, nowhere)
            slot.key, slot.weight = key, total
        tally.target_count = slot.weight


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
    recipe, source = bench.recipe, bench.corpus.source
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
            _anticipate(bench.corpus, found, rows, sample, draw)
            starts = found[draw * rows // sample]
            for alignment in range(source.tokens.shape[1]):
                pattern.consistent += _read_occurrence(bench, starts, count, edges, alignment)
        written = keep_best(bench, pattern, EDGES * number + edges, kept, written)
    return written


@inline
def _anticipate(index: Index, found: Ints, rows: int, sample: int, draw: int) -> None:
    """Ask for the links of a later draw, and for the target words of a nearer one."""
    for row in range(-1, 6):
        if draw + 2 * _AHEAD < sample:
            prefetch(index.source.tokens, found[(draw + 2 * _AHEAD) * rows // sample, 0] + row)
    if draw + _AHEAD < sample:
        start = found[(draw + _AHEAD) * rows // sample, 0]
        prefetch(index.source.words, start)
        linked = max(index.source.tokens[start, 0].high, index.source.tokens[start + 1, 0].high)
        prefetch(index.target.words, linked)
        for row in range(-3, 5):
            prefetch(index.target.tokens, linked + row)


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
    index, lengths, words = bench.corpus, bench.chunks.lengths, 0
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
            tally = count_target(bench, alignment, words, gaps, first, last)
            counted |= tally >= 0
            if tally >= 0 and bench.recipe.gaps == 0:
                steps = orientations(index, alignment, start, end, first, last)
                count_orientations(bench.tallies[tally], steps[0], steps[1])
    return counted


@leaf
def _fill_gap(bench: Bench, gap: int, alignment: int, start: int, end: int) -> bool:
    bench.gaps[gap, 0], bench.gaps[gap, 1] = translation(bench.corpus, alignment, start, end)
    return bool(bench.gaps[gap, 0] < bench.gaps[gap, 1])


@leaf
def _widen(
    bench: Bench, edges: int, right_gap: int, alignment: int, start: int, end: int
) -> tuple[int, int]:
    """The least span around a skeleton that is consistent with gaps at its `edges`, else empty."""
    if edges == 0:
        return start, end
    index, span = bench.corpus, bench.recipe.span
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
    if is_aligned(bench.corpus.source, alignment, position):
        return False
    return count_target(bench, alignment, 1, 0, 0, 0) >= 0
