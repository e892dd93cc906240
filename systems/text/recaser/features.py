"""The evidence for a capital: how a word and its pairs were written, and what stands near."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from systems.arrays import Doubles, Flags, Ints, Longs
from systems.text.recaser.chain import WEIGHTS, Chains

BOUNDARY = "\n"
"""The token before and after each line."""
STOPS = frozenset([BOUNDARY, ".", "?", "!"])
_PAUSES = frozenset(["“", "‘", ":"])
_ENDINGS = frozenset([".", "?", "!", "”", "’", ":", ";", ","])
_FREQUENT = 400


class Traits(NamedTuple):
    """What the spelling of each of some lower-case tokens shows."""

    cased: Flags
    opens: Longs
    """2 if a sentence starts after it, 1 if one may, else 0."""
    ends: Flags
    """Whether a line that ends in it is running text, not a heading."""
    prefix: Longs
    suffix: Longs
    ending: Longs
    size: Longs

    @classmethod
    def of(cls, tokens: Sequence[str]) -> "Traits":
        rows = [
            (
                token != token.upper(),
                2 if token in STOPS else token in _PAUSES,
                token in _ENDINGS,
                zlib.crc32(token[:2].encode()),
                zlib.crc32(token[-3:].encode()),
                zlib.crc32(token[-2:].encode()),
                min(len(token), 9),
            )
            for token in tokens
        ]
        cased, opens, ends, *rest = np.array(rows, np.int64).T
        return cls(cased > 0, opens, ends > 0, *rest)

    def at(self, indices: Longs) -> "Traits":
        return Traits._make(column[indices] for column in self)


class Evidence(NamedTuple):
    """For each token, rows of (times in lower case, times with a capital) inside sentences."""

    word: Ints
    after_previous: Ints
    before_next: Ints


def describe(ids: Longs, traits: Traits, evidence: Evidence) -> Chains:
    """The features of the cased tokens of lines that stand between `BOUNDARY` tokens.

    Ids rank words by frequency, and that of `BOUNDARY` is 0.
    """
    odds, word = _grade(evidence.word)
    left, right = _grade(evidence.after_previous)[1], _grade(evidence.before_next)[1]
    rough = np.where(evidence.word.any(axis=1), np.rint(odds / 2).astype(np.int64) + 4, 9)
    kind = np.where(ids < _FREQUENT, ids + 11, np.where(traits.cased, rough, 10))
    rare = np.minimum(evidence.word.sum(axis=1), 3)
    heading, length = _line_shapes(ids, traits.ends)
    opens = np.roll(traits.opens, 1)

    at = np.flatnonzero(traits.cased)
    before, after, last = at - 1, at + 1, np.roll(at, 1)
    far_after = np.minimum(at + 2, len(ids) - 1)
    start, own, near, title = opens[at], kind[at], rough[at], heading[at]
    nodes = [
        (word[at], start),
        (left[at], near),
        (right[at], near),
        (left[at], right[at]),
        (ids[at], title),
        (ids[before], near),
        (ids[after], near),
        (own, kind[before]),
        (own, kind[after]),
        (near, kind[before], kind[after]),
        (near, kind[before], kind[at - 2]),
        (near, kind[after], kind[far_after]),
        (near, right[before], left[after]),
        (near, title, length[at], start),
        (rare[at], traits.prefix[at]),
        (rare[at], traits.suffix[at]),
        (rare[at], traits.ending[at], traits.size[at]),
    ]
    gap = np.where(last == before, 0, kind[before])
    edges = [
        (gap, opens[last], title),
        (own, rough[last], opens[last]),
        (kind[last], near, opens[last]),
        (left[at], right[last], opens[last]),
    ]
    prior = (0.5 * odds[at] + 2 * start**2 - 0.5).astype(np.float32)
    return Chains(prior, _hash(nodes, 0), _hash(edges, len(nodes)))


def _grade(counts: Ints) -> tuple[Doubles, Longs]:
    """The log-odds of a capital, and a class for those odds and the amount of evidence."""
    odds = np.clip(np.log((counts[:, 1] + 0.2) / (counts[:, 0] + 0.2)), -7, 7)
    amount = np.minimum(np.log2(counts[:, 0] + counts[:, 1] + 1), 4).astype(np.int64)
    return odds, np.rint(odds).astype(np.int64) * 5 + amount


def _line_shapes(ids: Longs, ends: Flags) -> tuple[Longs, Longs]:
    """For each token, whether its line looks like a heading, and a class of the line's length."""
    boundaries = np.flatnonzero(ids == 0)
    lengths = np.diff(boundaries, prepend=-1)
    heading = np.repeat(~ends[boundaries - 1], lengths).astype(np.int64)
    return heading, np.repeat(np.minimum(lengths // 6, 5), lengths)


def _hash(templates: Sequence[tuple[Longs, ...]], first: int) -> Ints:
    indices = np.empty((len(templates), len(templates[0][0])), np.int32)
    for number, columns in enumerate(templates):
        key = np.int64(first + number + 1) * 1_000_003 + columns[0]
        for column in columns[1:]:
            key = key * 1_000_000_007 + column
        indices[number] = (key * 0x2545F4914F6CDD1D >> 40) & (WEIGHTS - 1)
    return np.ascontiguousarray(indices.T)
