"""The rules that apply to some sentences, and where they apply. A phrase pair is a rule too.

A source side is a *skeleton*, which starts and ends with a word and may have gaps within, and up to
two gaps at its edges. Together they are a *pattern*, numbered `EDGES * skeleton + edges`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from systems.arrays import Floats, Ints, Longs, Records, between, offsets_of, record

LEFT_EDGE, RIGHT_EDGE, EDGES = 1, 2, 4
FIRST_GAP, SECOND_GAP = -1, -2
"""The gaps in a target side, numbered by their order in the source."""
NO_LINK = -1
MAX_SPAN = 60
"""The most source words that one rule can cover."""
REORDERING_COLUMNS = 14

MATCH = record(pattern="i4", start="i4", length="i1", gap1="i1", size1="i1", gap2="i1", size2="i1")
"""A place where a pattern applies. Gaps are offsets from `start`; an absent one has size 0."""


class Rules(NamedTuple):
    """Target sides, grouped by pattern."""

    first: Longs
    """Each pattern's first rule, and the number of all rules."""
    offsets: Longs
    """Where each rule starts in `words` and `links`, and where the last one ends."""
    words: Ints
    links: np.ndarray
    """For each target word, which of the source side's words it translates, or `NO_LINK`."""
    features: Floats
    reordering: Floats
    """Log probabilities of orientations. It has no columns if there is no reordering model."""


class Grammar(NamedTuple):
    """The last three skeletons hold one rule each: the glue rules that begin, continue and end."""

    rules: Rules
    matches: Records
    """Sorted by start, then length."""
    cells: Longs
    """The matches of a span are those from `cells[start, length - 1]` to `cells[start, length]`."""
    starts: Longs
    """Where the sentences start, as in their `Corpus`."""


class Rule(NamedTuple):
    """One rule, for the few that are made in Python."""

    words: Sequence[int]
    links: Sequence[int]
    features: Sequence[float] | Floats
    reordering: Sequence[float] | Floats


def pack_rules(patterns: Sequence[Sequence[Rule]], features: int, reordering: int) -> Rules:
    """`features` and `reordering` are the numbers of their columns."""
    rules = [rule for pattern in patterns for rule in pattern]
    return Rules(
        offsets_of(map(len, patterns)),
        offsets_of(len(rule.words) for rule in rules),
        np.array([word for rule in rules for word in rule.words], np.int32),
        np.array([link for rule in rules for link in rule.links], np.int8),
        np.array([rule.features for rule in rules], np.float32).reshape(len(rules), features),
        np.array([rule.reordering for rule in rules], np.float32).reshape(len(rules), reordering),
    )


def without_edges(rules: Sequence[Sequence[Rule]]) -> list[Sequence[Rule]]:
    """The patterns of skeletons that have these rules, and none with gaps at their edges."""
    return [each if edges == 0 else () for each in rules for edges in range(EDGES)]


def join_rules(parts: Sequence[Rules]) -> Rules:
    """The patterns of all the parts, numbered on."""
    return Rules(
        offsets_of(np.concatenate([np.diff(part.first) for part in parts])),
        offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
        np.concatenate([part.words for part in parts]),
        np.concatenate([part.links for part in parts]),
        np.concatenate([part.features for part in parts]),
        np.concatenate([part.reordering for part in parts]),
    )


def select_rules(rules: Rules, chosen: Longs, first: Longs) -> Rules:
    """Copies of the `chosen` rules, grouped into patterns by `first`."""
    starts, ends = rules.offsets[chosen], rules.offsets[chosen + 1]
    words = between(starts, ends)
    return Rules(
        first,
        offsets_of(ends - starts),
        rules.words[words],
        rules.links[words],
        rules.features[chosen],
        rules.reordering[chosen],
    )
