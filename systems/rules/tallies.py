"""Counting the different target sides of one pattern, and keeping the best."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Longs, Record, Records, record
from systems.corpus import RESERVED
from systems.heap import drop_top, entry, heapify, item_of
from systems.rules.consistency import is_aligned
from systems.rules.grammar import (
    FIRST_GAP,
    NO_LINK,
    REORDERING_COLUMNS,
)
from systems.rules.index import Index
from systems.rules.occurrences import Chunks
from systems.rules.orientation import BACKWARD, FORWARD
from systems.table import EMPTY, find, mix

MAX_TARGET = 14
"""The most words and gaps in a target side."""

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
    orientations=f"{REORDERING_COLUMNS}f4",
)
"""A source side. `sampled` and `consistent` count each occurrence once for each alignment; `count`
and `orientations` sum over its target sides, also those that are not kept."""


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

    corpus: Index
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


@leaf
def count_target(bench: Bench, alignment: int, words: int, gaps: int, low: int, high: int) -> int:
    """Count the target side from `low` to `high`, and return its tally, or -1 if it is no rule."""
    source, target, draft = bench.corpus.source, bench.corpus.target, bench.tallies[bench.size[0]]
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
                same = bench.corpus.source.words[bench.terminals[terminal]] == draft.words[symbol]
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
    return int(slot.value)


@inline
def count_orientations(tally: Record, backward: int, forward: int) -> None:
    for model in range(2):
        tally.orientations[BACKWARD[backward, model]] += 1
        tally.orientations[FORWARD[forward, model]] += 1


@leaf
def keep_best(bench: Bench, pattern: Record, number: int, kept: Records, written: int) -> int:
    """Sum the tallies into `pattern`, copy the likeliest to `kept`, and clear the bench."""
    size, heap = bench.size[0], bench.slots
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
