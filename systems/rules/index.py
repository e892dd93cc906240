"""An aligned corpus, indexed so that rules can be read off it on demand (Lopez 2008)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from systems.align.links import Links
from systems.arrays import Doubles, Ints, Longs, Records, load_arrays, record, save_arrays
from systems.corpus import BOUNDARY, Corpus
from systems.suffixes import sort_suffixes

DEPTH = 12
"""Suffixes are sorted by so many words, which is the longest phrase that can be looked up."""
UNALIGNED = -1

TOKEN = record(low="i4", high="i4", lexical="f4")
"""The first and the last position that a word is linked to, and its log lexical weight given those
words (Koehn, Och and Marcu 2003). A boundary is linked to the matching boundary. An unaligned word
has `UNALIGNED` as `high` and the greatest integer as `low`."""


class Side(NamedTuple):
    words: Ints
    suffixes: Ints
    first: Longs
    """For each word, the first suffix that starts with it."""
    tokens: Records
    """A row for each position, and a column for each alignment."""


class Index(NamedTuple):
    source: Side
    target: Side

    def save(self, folder: Path) -> None:
        save_arrays(self.source, folder / "source")
        save_arrays(self.target, folder / "target")

    @classmethod
    def load(cls, folder: Path) -> "Index":
        return cls(load_arrays(Side, folder / "source"), load_arrays(Side, folder / "target"))


def build_index(source: Corpus, target: Corpus, alignments: Sequence[Links]) -> Index:
    reversed_links = [Links(links.target, links.source) for links in alignments]
    return Index(_side(source, target, alignments), _side(target, source, reversed_links))


def _side(own: Corpus, other: Corpus, alignments: Sequence[Links]) -> Side:
    """`alignments` have this side's positions as their `source`."""
    suffixes = sort_suffixes(own.words, np.arange(len(own.words)), DEPTH).astype(np.int32)
    first = np.searchsorted(own.words[suffixes], np.arange(len(own.vocabulary) + 1))
    tokens = np.empty((len(own.words), len(alignments)), TOKEN)
    weights = _lexical_weights(own, other, alignments)
    for column, links, lexical in zip(tokens.T, alignments, weights, strict=True):
        low = np.full(len(own.words), np.iinfo(np.int32).max, np.int32)
        high = np.full(len(own.words), UNALIGNED, np.int32)
        np.minimum.at(low, links.source, links.target)
        np.maximum.at(high, links.source, links.target)
        low[own.starts - 1] = high[own.starts - 1] = other.starts - 1
        column["low"], column["high"], column["lexical"] = low, high, lexical
    return Side(own.words, suffixes, first, tokens)


def _lexical_weights(own: Corpus, other: Corpus, alignments: Sequence[Links]) -> list[Doubles]:
    """For each alignment and position, the mean of w(word | linked word), as a logarithm.

    w is counted over all the alignments. An unaligned word is linked to the boundary, as NULL.
    """
    complete = [_with_null_links(links, own, other) for links in alignments]
    size = len(own.vocabulary)
    keys = [
        other.words[each.target].astype(np.int64) * size + own.words[each.source]
        for each in complete
    ]
    pairs, counts = np.unique(np.concatenate(keys), return_counts=True)
    probabilities = counts / np.bincount(pairs // size, counts)[pairs // size]
    weights = []
    for links, key in zip(complete, keys, strict=True):
        total = np.bincount(
            links.source, probabilities[np.searchsorted(pairs, key)], len(own.words)
        )
        number = np.bincount(links.source, minlength=len(own.words))
        weights.append(np.log(total / np.maximum(number, 1) + (own.words == BOUNDARY)))
    return weights


def _with_null_links(links: Links, own: Corpus, other: Corpus) -> Links:
    def unaligned(corpus: Corpus, linked: Ints) -> Longs:
        free = corpus.words != BOUNDARY
        free[linked] = False
        return np.flatnonzero(free)

    sources, targets = unaligned(own, links.source), unaligned(other, links.target)
    return Links(
        np.concatenate([links.source, sources, np.zeros_like(targets)]),
        np.concatenate([links.target, np.zeros_like(sources), targets]),
    )
