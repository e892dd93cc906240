"""Derivations in a hypergraph: their scores, the hashes of their words, and heaps of them."""

from typing import NamedTuple

from metrics.jit import inline, leaf
from systems.arrays import Ints, Longs, Record, Records, record
from systems.corpus import BOUNDARY
from systems.rules.grammar import FIRST_GAP
from systems.search.hypergraph import NONE, Hypergraph
from systems.table import mix

UNASKED = -2
"""In place of a derivation that nobody has looked for yet. `NONE` says that there is none."""
_BASE = 0x5851F42D4C957F2D

DERIVATION = record(
    score="f8",
    hash="i8",
    power="i8",
    edge="i4",
    tail1="i4",
    tail2="i4",
    words="i4",
    edges="i4",
    next="i4",
    left="i4",
    right="i4",
)
"""An edge and a derivation of each tail. `hash` is a polynomial of its words, which `power` shifts
past them. `words` and `edges` count all below it. `next` is the next best of its node, and `left`
and `right` are its children while it waits in a heap."""


class Forest(NamedTuple):
    """Derivations, with what it takes to spell them."""

    derivations: Records
    graph: Hypergraph
    offsets: Longs
    words: Ints
    """These two are the rules'."""


@inline
def compose(forest: Forest, index: int, edge: int, tail1: int, tail2: int) -> None:
    """Make derivation `index`, and score it. Most are never popped, so spelling can wait."""
    derivation = forest.derivations[index]
    derivation.edge, derivation.tail1, derivation.tail2 = edge, tail1, tail2
    derivation.next, derivation.left, derivation.right = UNASKED, NONE, NONE
    derivation.score = forest.graph.edges[edge].score
    for tail in (derivation.tail1, derivation.tail2):
        if tail != NONE:
            derivation.score += forest.derivations[tail].score


@leaf
def spell(forest: Forest, derivation: Record) -> None:
    """Hash and count its words, from those of its tails. A phrase follows its first tail."""
    edge = forest.graph.edges[derivation.edge]
    derivation.hash, derivation.power, derivation.words, derivation.edges = 0, 1, 0, 1
    if edge.orientation != NONE:
        _append(derivation, forest.derivations[derivation.tail1])
    for index in range(forest.offsets[edge.rule], forest.offsets[edge.rule + 1]):
        word = forest.words[index]
        if word < 0:
            tail = derivation.tail1 if word == FIRST_GAP else derivation.tail2
            _append(derivation, forest.derivations[tail])
        elif word != BOUNDARY:
            derivation.hash = derivation.hash * _BASE + mix(0, word)
            derivation.power *= _BASE
            derivation.words += 1


@inline
def _append(derivation: Record, tail: Record) -> None:
    derivation.hash = derivation.hash * tail.power + tail.hash
    derivation.power *= tail.power
    derivation.words += tail.words
    derivation.edges += tail.edges


@leaf
def merge_heaps(derivations: Records, one: int, other: int) -> int:
    """Merge two skew heaps (Sleator and Tarjan 1986), and return the root, which is the best.

    Every node has a heap, of a size that is not known, so these are linked and not in arrays.
    """
    root = parent = NONE
    while one != NONE or other != NONE:
        if one == NONE or (other != NONE and derivations[other].score > derivations[one].score):
            one, other = other, one
        if parent == NONE:
            root = one
        else:
            derivations[parent].left = one
        if other == NONE:
            break
        parent, top = one, derivations[one]
        one, top.right = top.right, top.left
    return root
