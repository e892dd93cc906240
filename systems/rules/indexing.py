"""Writing the index of an aligned corpus, a block at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from systems.align.links import Links
from systems.arrays import Doubles, Ints, Longs, Records, offsets_of, writing_array
from systems.corpus import BOUNDARY, Corpus, blocks_of, save_vocabulary
from systems.pairs import SECOND, PairCounts, pair_keys
from systems.resources import MODEST, Resources
from systems.rules.index import DEPTH, TOKEN, UNALIGNED, Index
from systems.suffixes import POSITION, sort_suffixes
from systems.threads import silent

_BLOCK_WORDS = 4_000_000


class _Block(NamedTuple):
    """Some sentence pairs under one alignment."""

    source: Corpus
    target: Corpus
    links: Links
    complete: Links
    """`links`, and one from each unaligned word to the other side's first boundary, as NULL."""

    def keys(self) -> Longs:
        source, target = self.complete
        return pair_keys(self.source.words[source], self.target.words[target])


def write_index(
    source: Corpus,
    target: Corpus,
    alignments: Sequence[Links],
    folder: Path,
    resources: Resources = MODEST,
) -> Index:
    _write_tokens(source, target, alignments, folder, resources)
    for name, corpus in zip(Index._fields, (source, target), strict=True):
        _write_words(corpus, folder / name, resources._replace(progress=silent))
    return Index.load(folder)


def _write_words(corpus: Corpus, folder: Path, resources: Resources) -> None:
    save_vocabulary(corpus.vocabulary, folder)
    np.save(folder / "words.npy", corpus.words)
    counts = np.zeros(len(corpus.vocabulary), np.int64)
    np.add.at(counts, corpus.words, 1)
    np.save(folder / "first.npy", offsets_of(counts))
    with writing_array(folder / "suffixes.npy", np.int32) as append:
        for rows in sort_suffixes(corpus.words, DEPTH, lambda rows: rows[:, POSITION], resources):
            append(rows)


def _write_tokens(
    source: Corpus, target: Corpus, alignments: Sequence[Links], folder: Path, resources: Resources
) -> None:
    """Two passes: the lexical weights are counted over all the alignments before any is written."""
    parts, pairs = blocks_of(source, target, _BLOCK_WORDS), PairCounts.empty()
    for done, part in enumerate(parts, start=1):
        blocks = _blocks(source, target, alignments, part)
        pairs = pairs.plus(np.concatenate([block.keys() for block in blocks]))
        resources.progress(done, 4 * len(parts))
    given = pairs.keys & SECOND, pairs.keys >> 32
    weights = [pairs.counts / np.bincount(words, pairs.counts)[words] for words in given]
    with (
        writing_array(folder / "source/tokens.npy", TOKEN, (len(alignments),)) as add_source,
        writing_array(folder / "target/tokens.npy", TOKEN, (len(alignments),)) as add_target,
    ):
        for done, part in enumerate(parts, start=1):
            offsets = source.offset(part), target.offset(part)
            blocks = _blocks(source, target, alignments, part)
            columns = zip(*(_tokens(b, pairs, weights, offsets) for b in blocks), strict=True)
            for append, side in zip((add_source, add_target), columns, strict=True):
                # Two blocks share the boundary between them.
                append(np.column_stack(side)[int(part.start > 0) :])
            resources.progress(len(parts) + 2 * done, 4 * len(parts))


def _blocks(
    source: Corpus, target: Corpus, alignments: Sequence[Links], part: slice
) -> Iterator[_Block]:
    def unaligned(corpus: Corpus, linked: Ints) -> Longs:
        free = corpus.words != BOUNDARY
        free[linked] = False
        return np.flatnonzero(free)

    sides = source.part(part), target.part(part)
    for links in (each.part(source, target, part) for each in alignments):
        sources, targets = map(unaligned, sides, links)
        complete = Links(
            np.concatenate([links.source, sources, np.zeros_like(targets)]),
            np.concatenate([links.target, np.zeros_like(sources), targets]),
        )
        yield _Block(*sides, links, complete)


def _tokens(
    block: _Block, pairs: PairCounts, weights: Sequence[Doubles], offsets: tuple[int, int]
) -> list[Records]:
    """Of the source and of the target. `weights` are w(word | linked word) of each, by pair."""
    places, sides, columns = pairs.places(block.keys()), (block.source, block.target), []
    for side, (own, other) in enumerate((sides, sides[::-1])):
        size, offset = len(own.words), offsets[1 - side]
        low, high = np.full(size, np.iinfo(np.int32).max, np.int32), np.full(size, UNALIGNED, "i4")
        np.minimum.at(low, block.links[side], block.links[1 - side] + offset)
        np.maximum.at(high, block.links[side], block.links[1 - side] + offset)
        low[own.starts - 1] = high[own.starts - 1] = other.starts - 1 + offset
        total = np.bincount(block.complete[side], weights[side][places], size)
        mean = total / np.maximum(np.bincount(block.complete[side], minlength=size), 1)
        mean[own.starts - 1] = 1
        tokens = np.empty(size, TOKEN)
        tokens["low"], tokens["high"], tokens["lexical"] = low, high, np.log(mean)
        columns.append(tokens)
    return columns
