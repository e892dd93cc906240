"""Finding the patterns in the sentences to translate."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Ints, Longs, Record, Records, record
from systems.corpus import BOUNDARY, Corpus
from systems.rules.grammar import EDGES, LEFT_EDGE, MATCH, RIGHT_EDGE, Grammar, Rules
from systems.table import EMPTY, find, new_table, pair

ROOT = 0
"""The empty skeleton."""

_PATH = record(skeleton="i4", length="i4", symbols="i4", chunk="i4", gaps="i4", gap="4i4")
"""A skeleton matched so far. `chunk` counts the words since its last gap."""


class Limits(NamedTuple):
    """The shapes of pattern to look for."""

    span: int
    """Source words covered, those in gaps included."""
    gaps: int
    symbols: int
    """Words and gaps in a pattern that has gaps."""


class Trie(NamedTuple):
    """Skeletons, by their parent and their last word, which may follow a gap."""

    table: Records
    size: Longs
    """One number: how many skeletons there are."""


def new_trie(capacity: int) -> Trie:
    return Trie(new_table(capacity), np.ones(1, np.int64))


@inline
def child(trie: Trie, parent: int, word: int, after_gap: bool, grow: bool) -> int:
    """The skeleton that extends `parent`, or `ROOT` if there is none and it is not to `grow`."""
    key = pair(parent, 2 * word + after_gap)
    slot = trie.table[find(trie.table, key)]
    if slot.key == EMPTY and grow:
        slot.key, slot.value = key, trie.size[0]
        trie.size[0] += 1
    return int(slot.value)


@kernel
def add_skeletons(trie: Trie, symbols: Ints, offsets: Longs) -> Ints:
    """Add skeletons, spelt with a negative symbol for a gap, and return their numbers."""
    skeletons = np.zeros(len(offsets) - 1, np.int32)
    for number in range(len(skeletons)):
        after_gap = False
        for symbol in symbols[offsets[number] : offsets[number + 1]]:
            if symbol >= 0:
                skeletons[number] = child(trie, skeletons[number], symbol, after_gap, True)
            after_gap = symbol < 0
    return skeletons


def find_skeletons(trie: Trie, text: Corpus, limits: Limits) -> Records:
    """Where the skeletons of the trie occur in `text`, as matches without edges."""
    capacity = 64 * len(text.words)
    while (found := _try_walk(trie, text.words, text.words[:0], limits, capacity)) is None:
        capacity *= 2
    return found


def collect_skeletons(text: Corpus, longest: Ints, limits: Limits) -> tuple[Records, int]:
    """All the skeletons of `text`, as matches without edges, and how many different ones there are.

    No run of words from a position is longer than `longest` says for it.
    """
    capacity = (64 if limits.gaps else 4) * len(text.words)
    while True:
        trie = new_trie(capacity)
        if (found := _try_walk(trie, text.words, longest, limits, capacity)) is not None:
            return found, int(trie.size[0])
        capacity *= 2


def _try_walk(
    trie: Trie, words: Ints, longest: Ints, limits: Limits, capacity: int
) -> Records | None:
    found = np.empty(capacity, MATCH)
    count = _walk(trie, words, longest, limits, found, np.zeros(limits.span**2 + 2, _PATH))
    return found[:count] if count >= 0 else None


@kernel
def _walk(
    trie: Trie, words: Ints, longest: Ints, limits: Limits, found: Records, paths: Records
) -> int:
    """Depth first from each start. Given `longest`, it grows the trie. -1 if `found` is full."""
    count, grow = 0, len(longest) > 0
    for start in range(len(words)):
        paths[1] = paths[0]
        pending = 1
        while pending:
            paths[-1] = paths[pending]
            path = paths[-1]
            pending -= 1
            may_gap = path.length > 0 and path.gaps < limits.gaps
            may_gap &= path.symbols + 2 <= limits.symbols
            for gap in range(limits.span - path.length if may_gap else 1):
                position = start + path.length + gap
                if words[position] == BOUNDARY or position - start >= limits.span:
                    break
                chunk = 1 if gap else path.chunk + 1
                if grow and longest[position + 1 - chunk] < chunk:
                    continue
                if path.gaps and path.symbols >= limits.symbols:
                    continue
                if count == len(found):
                    return -1
                skeleton = child(trie, path.skeleton, words[position], gap > 0, grow)
                if skeleton != ROOT:
                    pending += 1
                    paths[pending] = paths[-1]
                    _extend(paths[pending], skeleton, gap, chunk)
                    _note(found[count], paths[pending], start)
                    count += 1
    return count


@inline
def _extend(path: Record, skeleton: int, gap: int, chunk: int) -> None:
    if gap:
        path.gap[2 * path.gaps], path.gap[2 * path.gaps + 1] = path.length, gap
        path.gaps += 1
        path.symbols += 1
    path.skeleton, path.chunk = skeleton, chunk
    path.length += gap + 1
    path.symbols += 1


@inline
def _note(match: Record, path: Record, start: int) -> None:
    match.pattern, match.start, match.length = EDGES * path.skeleton, start, path.length
    match.gap1, match.size1 = path.gap[0], path.gap[1]
    match.gap2, match.size2 = path.gap[2], path.gap[3]


def untranslated(rules: Rules, skeletons: Records, text: Corpus) -> Longs:
    """The positions of the words that no rule translates on their own."""
    single = skeletons[skeletons["length"] == 1]
    lacking = text.words != BOUNDARY
    lacking[
        single["start"][rules.first[single["pattern"] + 1] > rules.first[single["pattern"]]]
    ] = 0
    return np.flatnonzero(lacking)


def spans_as_skeletons(rules: Rules, starts: Longs, lengths: Longs) -> Records:
    """A skeleton for each of these spans alone, numbered after those of `rules`."""
    skeletons = np.zeros(len(starts), MATCH)
    skeletons["pattern"] = len(rules.first) - 1 + EDGES * np.arange(len(starts))
    skeletons["start"], skeletons["length"] = starts, lengths
    return skeletons


def assemble(rules: Rules, skeletons: Records, text: Corpus, span: int) -> Grammar:
    """The grammar in which each pattern that has rules applies wherever its skeleton was found."""
    width = max(span, int(skeletons["length"].max(initial=1))) + 1
    cells = np.zeros((len(text.words), width), np.int64)
    _add_edges(rules.first, skeletons, text.words, span, cells, np.empty(0, MATCH))
    np.cumsum(cells, out=cells.ravel())
    matches = np.empty(cells[-1, -1], MATCH)
    _add_edges(rules.first, skeletons, text.words, span, cells.copy(), matches)
    return Grammar(rules, matches, cells, text.starts)


@kernel
def _add_edges(
    first: Longs, skeletons: Records, words: Ints, span: int, cells: Longs, matches: Records
) -> None:
    """A counting sort: without `matches` it counts them in `cells`, and with them it files them."""
    for skeleton in skeletons:
        for edges in range(EDGES):
            pattern = skeleton.pattern + edges
            if first[pattern] == first[pattern + 1]:
                continue
            room = span - skeleton.length
            lefts = _room(words, skeleton.start - 1, -1, room) if edges & LEFT_EDGE else 0
            end = skeleton.start + skeleton.length
            rights = _room(words, end, 1, room) if edges & RIGHT_EDGE else 0
            for left in range(1 if edges & LEFT_EDGE else 0, lefts + 1):
                for right in range(1 if edges & RIGHT_EDGE else 0, rights + 1):
                    start, length = skeleton.start - left, skeleton.length + left + right
                    if edges and length > span:
                        break
                    if len(matches) == 0:
                        cells[start, length] += 1
                    else:
                        _widen(matches[cells[start, length - 1]], skeleton, edges, left, right)
                        cells[start, length - 1] += 1


@leaf
def _room(words: Ints, position: int, step: int, most: int) -> int:
    """How many words the sentence has from `position` on, up to `most`."""
    room = 0
    while room < most and words[position + room * step] != BOUNDARY:
        room += 1
    return room


@inline
def _widen(match: Record, skeleton: Record, edges: int, left: int, right: int) -> None:
    match.pattern, match.start = skeleton.pattern + edges, skeleton.start - left
    match.length = skeleton.length + left + right
    match.gap1, match.size1 = skeleton.gap1, skeleton.size1
    match.gap2, match.size2 = skeleton.gap2, skeleton.size2
    if left:
        match.gap2, match.size2 = skeleton.gap1 + left, skeleton.size1
        match.gap1, match.size1 = 0, left
    if right and match.size1:
        match.gap2, match.size2 = match.length - right, right
    elif right:
        match.gap1, match.size1 = match.length - right, right


@inline
def position_of(match: Record, word: int) -> int:
    """Where a match has the source side's word of that number."""
    offset = word
    if offset >= match.gap1:
        offset += match.size1
    if offset >= match.gap2:
        offset += match.size2
    return int(match.start + offset)
