"""Finding the n-grams of hypotheses in references, for all sentences at once.

The references form a trie with one root for each group of sentences. Each level is a sorted array
of keys, a key being a parent node and a word, so a node's number is its place in that array.
"""

from collections.abc import Iterator
from itertools import count
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from metrics.sentences import Floats, Integers, Numbers, Sentences, Words

Item = TypeVar("Item")


class ByOrder(Generic[Item]):
    """One item for each n-gram order from 1 up, each computed when it is first asked for."""

    def __init__(self, items: Iterator[Item]):
        self._pending = items
        self._known: list[Item] = []
        self._lock = Lock()

    def __getitem__(self, order: int) -> Item:
        with self._lock:
            while len(self._known) < order:
                self._known.append(next(self._pending))
        return self._known[order - 1]


class Level(NamedTuple):
    """The n-grams of one order, with their counts in the sentences of their group."""

    keys: Integers
    highest: NDArray[np.int32]
    total: NDArray[np.int32]


class Matches(NamedTuple):
    """An entry for each distinct n-gram of a hypothesis that the references have too."""

    hypothesis: Integers
    node: Integers
    occurrences: Integers
    clipped: Integers
    """The occurrences, up to as many as any one reference has."""
    hypotheses: int

    def sum(self, values: Numbers) -> Floats:
        """For each hypothesis, the sum of its entries' values."""
        return np.bincount(self.hypothesis, values, self.hypotheses).astype(np.float64)


def build_trie(references: Sentences, groups: Integers) -> ByOrder[Level]:
    """The n-grams of `references`, where `groups` gives the root of each sentence, in order."""

    def levels() -> Iterator[Level]:
        owners = references.owners()
        ends, nodes = np.arange(len(owners)), groups[owners]
        shared = (groups[1:] == groups[:-1]).any()
        while True:
            keys, nodes, total = np.unique(
                pack(nodes, references.words[ends]), return_inverse=True, return_counts=True
            )
            highest = totals = total.astype(np.int32)
            if shared:
                _, node, occurrences = _count(owners[ends], nodes)
                highest = np.zeros_like(totals)
                np.maximum.at(highest, node, occurrences.astype(np.int32))
            yield Level(keys, highest, totals)
            ends, nodes = _advance(references, owners, ends, nodes)

    return ByOrder(levels())


def match(trie: ByOrder[Level], hypotheses: Sentences, groups: Integers) -> ByOrder[Matches]:
    """The n-grams that each hypothesis shares with the references of its group."""

    def matches() -> Iterator[Matches]:
        owners = hypotheses.owners()
        ends, nodes = np.arange(len(owners)), groups[owners]
        for order in count(1):
            level = trie[order]
            keys = pack(nodes, hypotheses.words[ends])
            nodes = np.searchsorted(level.keys, keys)
            found = np.flatnonzero(nodes < len(level.keys))
            found = found[level.keys[nodes[found]] == keys[found]]
            ends, nodes = ends[found], nodes[found]
            hypothesis, node, occurrences = _count(owners[ends], nodes)
            clipped = np.minimum(occurrences, level.highest[node])
            yield Matches(hypothesis, node, occurrences, clipped, len(groups))
            ends, nodes = _advance(hypotheses, owners, ends, nodes)

    return ByOrder(matches())


def ngram_totals(lengths: Integers, order: int) -> Integers:
    """How many n-grams sentences of these lengths have: a column for each order up to `order`."""
    totals: Integers = np.maximum(lengths[:, None] - np.arange(order), 0)
    return totals


def pack(high: Integers, low: Integers | Words) -> Integers:
    """Two numbers in one key, which sorts by the first."""
    return (high << 32) | low


def unpack(keys: Integers) -> tuple[Integers, Integers]:
    return keys >> 32, keys & 0xFFFFFFFF


def _count(sentences: Integers, nodes: Integers) -> tuple[Integers, Integers, Integers]:
    """The distinct pairs of sentence and node, and how often each occurs."""
    keys, counts = np.unique(pack(sentences, nodes), return_counts=True)
    return *unpack(keys), counts


def _advance(
    sentences: Sentences, owners: Integers, ends: Integers, nodes: Integers
) -> tuple[Integers, Integers]:
    """Move each n-gram's end one word to the right, dropping those that leave their sentence."""
    inside = ends + 1 < sentences.offsets[1:][owners[ends]]
    return ends[inside] + 1, nodes[inside]
