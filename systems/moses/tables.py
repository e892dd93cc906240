"""Moses's phrase, reordering and rule tables, as arrays."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, groupby, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from metrics.sentences import Sentences
from sgm import InputError
from systems.arrays import Floats, Ints, Longs, offsets_of
from systems.corpus import split_tokens
from systems.moses.entries import Entries, read_entries
from systems.rules.grammar import FIRST_GAP, LEFT_EDGE, RIGHT_EDGE, SECOND_GAP

ORIENTATION_SCORES = 6
_GAP, _HEAD = "[X][X]", "[X]"
_END = -3
_GLUE_SOURCES = ("<s> [X]", "[X][S] [X][X] [X]", "[X][S] </s> [X]")
_GLUE_TARGETS = ("<s> [S]", "[X][S] [X][X] [S]", "[X][S] </s> [S]")


class Table(NamedTuple):
    """A table in the order of the file. A run of rules with one source side has one skeleton."""

    symbols: Ints
    """The words and inner gaps of the skeletons."""
    symbol_counts: Longs
    edges: Longs
    rule_counts: Longs
    """These three are by skeleton, and the rest by rule."""
    words: Ints
    word_counts: Longs
    scores: Floats
    reordering: Floats


class Reordering(NamedTuple):
    rows: dict[str, int]
    """By phrase pair."""
    scores: Floats
    """Its last row, of zeros, is for the pairs that the table lacks."""


Ids = defaultdict[str, int]


def read_reordering(path: Path | None) -> Reordering:
    blocks = list(read_entries(path, ORIENTATION_SCORES)) if path else []
    pairs = (pair for entries in blocks for pair in _pairs(entries))
    scores = [*(entries.scores for entries in blocks), np.zeros(ORIENTATION_SCORES)]
    return Reordering(dict(zip(pairs, count())), np.vstack(scores, dtype=np.float32))


def read_table(
    path: Path, scores: int, reordering: Reordering | None, ids: tuple[Ids, Ids]
) -> Table:
    """Phrases if there is a `reordering`, and else rules. `ids` number the words of each side."""
    blocks = (_as_table(entries, reordering, ids) for entries in read_entries(path, scores))
    return Table._make(map(np.concatenate, zip(*blocks, strict=True)))


def read_glue(path: Path, scores: int) -> list[list[float]]:
    """The scores of the rules that begin, continue and end a sentence."""
    found = {
        (source, target): values
        for entries in read_entries(path, scores)
        for source, target, values in zip(
            entries.sources, entries.targets, entries.scores.tolist(), strict=True
        )
    }
    standard = list(zip(_GLUE_SOURCES, _GLUE_TARGETS, strict=True))
    if set(found) != set(standard):
        raise InputError("only the three standard glue rules are supported", path)
    return [found[rule] for rule in standard]


def _pairs(entries: Entries) -> list[str]:
    return list(map("\n".join, zip(entries.sources, entries.targets, strict=True)))


def _as_table(entries: Entries, reordering: Reordering | None, ids: tuple[Ids, Ids]) -> Table:
    runs = np.array([len(list(run)) for _, run in groupby(entries.sources)], np.int64)
    firsts = offsets_of(runs)[:-1].tolist()
    heads = entries._replace(lines=[entries.lines[first] for first in firsts])
    sources = _number(heads, [entries.sources[first] for first in firsts], ids[0], not reordering)
    targets = _number(entries, entries.targets, ids[1], not reordering)
    skeletons, edges = _split_edges(heads, sources)
    if reordering:
        orientations = reordering.scores[
            list(map(reordering.rows.get, _pairs(entries), repeat(-1)))
        ]
    else:
        orientations = np.empty((len(entries.lines), 0), np.float32)
        _number_gaps(entries, sources.take(np.arange(len(runs)).repeat(runs)), targets)
    scores = entries.scores.astype(np.float32)
    by_skeleton = skeletons.words, skeletons.lengths(), edges, runs
    return Table(*by_skeleton, targets.words, targets.lengths(), scores, orientations)


def _number(entries: Entries, sides: Sequence[str], ids: Ids, hierarchical: bool) -> Sentences:
    """One side of each entry in `ids`, with every gap as `FIRST_GAP`."""
    marks = {"\n": _END, _GAP: FIRST_GAP} if hierarchical else {"\n": _END}
    ids.update(marks)  # only for now, so that one pass looks up all the block's tokens
    symbols = np.fromiter(map(ids.__getitem__, split_tokens(" \n ".join([*sides, ""]))), np.int32)
    for mark in marks:
        del ids[mark]
    kept, ends = symbols != _END, np.flatnonzero(symbols == _END)
    if hierarchical:
        gaps = np.diff(np.cumsum(symbols == FIRST_GAP)[ends], prepend=0)
        brackets = np.fromiter(map(str.count, sides, repeat("][")), np.int64)
        plain = (symbols[ends - 1] == ids[_HEAD]) & (brackets == gaps)
        entries.require(plain, "only hierarchical rules over [X] are supported")
        kept[ends - 1] = False
    return Sentences(symbols[kept], np.append(0, np.cumsum(kept)[ends]))


def _split_edges(entries: Entries, sources: Sentences) -> tuple[Sentences, Longs]:
    """The skeletons, and the gaps at their edges."""
    is_gap, owners, lengths = sources.words < 0, sources.owners(), sources.lengths()
    gaps = np.bincount(owners[is_gap], minlength=len(lengths))
    sound = (gaps < lengths) & (gaps <= 2)
    sound[owners[1:][is_gap[1:] & is_gap[:-1] & (owners[1:] == owners[:-1])]] = False
    message = "a source side needs a word, and may have two gaps with a word between them"
    entries.require(sound, f"{message}; extract rules with Moses's defaults")
    firsts, lasts = sources.offsets[:-1], sources.offsets[1:] - 1
    left, right = is_gap[firsts], is_gap[lasts]
    words = np.delete(sources.words, np.append(firsts[left], lasts[right]))
    return Sentences(
        words, offsets_of(lengths - left - right)
    ), LEFT_EDGE * left + RIGHT_EDGE * right


def _number_gaps(entries: Entries, sources: Sentences, targets: Sentences) -> None:
    """Tell the second source gap from the first in `targets`, by the rules' links."""
    (gaps, in_source), (target_gaps, in_target) = _gap_places(sources), _gap_places(targets)
    entries.require(gaps == target_gaps, "the two sides must have equally many gaps")
    rules = np.flatnonzero(gaps == 2)
    links = [entries.links[rule].split() for rule in rules.tolist()]
    seconds = in_source[:, 1].tolist()
    straight, swapped = (
        np.array(
            [
                f"{gap}-{place}" in own
                for gap, place, own in zip(seconds, places, links, strict=True)
            ],
            bool,
        )
        for places in in_target[:, ::-1].T.tolist()
    )
    sound = np.ones(len(gaps), bool)
    sound[rules] = straight != swapped
    entries.require(sound, "the links must pair the gaps, like 0-2 2-0")
    targets.words[targets.offsets[rules] + np.where(swapped, *in_target.T)] = SECOND_GAP


def _gap_places(sides: Sentences) -> tuple[Longs, Longs]:
    """How many gaps each side has, and for each that has two, a row of their places in it."""
    places = np.flatnonzero(sides.words < 0)
    owners = sides.owners()[places]
    gaps = np.bincount(owners, minlength=len(sides.offsets) - 1)
    return gaps, (places - sides.offsets[owners])[gaps[owners] == 2].reshape(-1, 2)
