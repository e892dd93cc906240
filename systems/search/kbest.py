"""The k best distinct translations in a hypergraph, found lazily (Huang and Chiang 2005).

The derivations of a node form a linked list, best first, that grows when a later node needs more.
Derivation n is node n's best. Those that wait their turn are in the node's skew heap.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Flags, Ints, Longs, Record, Records, record
from systems.corpus import BOUNDARY
from systems.rules.grammar import FIRST_GAP
from systems.search.hypergraph import NONE, Hypergraph
from systems.table import EMPTY, find, mix, new_table

UNASKED = -2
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
past them. `words` and `edges` count all below it."""
QUEUE = record(heap="i4", popped="i4", last="i4")
"""`popped` is the derivation whose successors are not in the heap yet; `last` ends the list."""


class Forest(NamedTuple):
    graph: Hypergraph
    offsets: Longs
    words: Ints
    derivations: Records
    queues: Records
    seen: Records
    sizes: Longs
    """The numbers of derivations and of keys in `seen`."""
    pending: Ints


def best_derivations(
    graph: Hypergraph, offsets: Longs, words: Ints, k: int
) -> tuple[Records, Ints]:
    """The derivations, and a row of each sentence's best, filled up with `NONE`.

    `offsets` and `words` are those of the rules.
    """
    nodes = int(graph.sizes[0])
    room = 1 if k == 1 else 32 * k * len(graph.goals)
    best = np.full((len(graph.goals), k), NONE, np.int32)
    while True:
        forest = Forest(
            graph,
            offsets,
            words,
            np.empty(nodes + 4 * room, DERIVATION),
            np.empty(nodes, QUEUE),
            new_table(room),
            np.array([nodes, 0]),
            np.empty(nodes, np.int32),
        )
        if _search(forest, best, np.zeros(nodes, bool)):
            return forest.derivations, best
        room *= 4


@kernel
def _search(forest: Forest, best: Ints, needed: Flags) -> bool:
    _mark(forest.graph, needed, best.shape[1] > 1)
    for node in range(len(needed)):
        if needed[node]:
            _start(forest, node)
    for sentence, goal in enumerate(forest.graph.goals):
        derivation = best[sentence, 0] = goal
        for rank in range(1, best.shape[1]):
            if not _extend(forest, goal):
                return False
            derivation = best[sentence, rank] = forest.derivations[derivation].next
            if derivation == NONE:
                break
    return True


@leaf
def _mark(graph: Hypergraph, needed: Flags, all_edges: bool) -> None:
    """Mark the nodes that lead to a goal."""
    for goal in graph.goals:
        needed[goal] = True
    for node in range(len(needed) - 1, -1, -1):
        if needed[node]:
            index = graph.nodes[node].edges if all_edges else graph.nodes[node].best
            while index != NONE:
                edge = graph.edges[index]
                for tail in (edge.tail1, edge.tail2):
                    if tail != NONE:
                        needed[tail] = True
                index = edge.next if all_edges else NONE


@inline
def _start(forest: Forest, node: int) -> None:
    edge = forest.graph.edges[forest.graph.nodes[node].best]
    _compose(forest, node, forest.graph.nodes[node].best, edge.tail1, edge.tail2)
    _spell(forest, forest.derivations[node])
    queue = forest.queues[node]
    queue.heap, queue.popped, queue.last = UNASKED, node, node


@leaf
def _compose(forest: Forest, index: int, edge: int, tail1: int, tail2: int) -> None:
    derivation = forest.derivations[index]
    derivation.edge, derivation.tail1, derivation.tail2 = edge, tail1, tail2
    derivation.next, derivation.left, derivation.right = UNASKED, NONE, NONE
    derivation.score = forest.graph.edges[edge].score
    for tail in (derivation.tail1, derivation.tail2):
        if tail != NONE:
            derivation.score += forest.derivations[tail].score


@leaf
def _spell(forest: Forest, derivation: Record) -> None:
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
def _extend(forest: Forest, goal: int) -> bool:
    """Settle what follows the last derivation of `goal`. False if there is no room."""
    forest.pending[0], depth = goal, 1
    while depth:
        node = forest.pending[depth - 1]
        queue = forest.queues[node]
        lacking = _lacking_tail(forest, forest.derivations[queue.popped])
        if lacking != NONE:
            forest.pending[depth] = lacking
            depth += 1
        elif not _queue_successors(forest, node):
            return False
        elif queue.heap == NONE:
            forest.derivations[queue.last].next = NONE
            depth -= 1
        else:
            queue.popped, popped = queue.heap, forest.derivations[queue.heap]
            queue.heap = _merge(forest.derivations, popped.left, popped.right)
            _spell(forest, popped)
            if _is_new(forest, node, popped):
                forest.derivations[queue.last].next = queue.last = queue.popped
                depth -= 1
    return True


@inline
def _lacking_tail(forest: Forest, derivation: Record) -> int:
    """A node that must find its next derivation before this one's successors can be made."""
    edge = forest.graph.edges[derivation.edge]
    if _after(forest, derivation.tail2) == UNASKED:
        return int(edge.tail2)
    if _after(forest, derivation.tail1) == UNASKED and derivation.tail2 == edge.tail2:
        return int(edge.tail1)
    return NONE


@inline
def _after(forest: Forest, derivation: int) -> int:
    return NONE if derivation == NONE else int(forest.derivations[derivation].next)


@leaf
def _queue_successors(forest: Forest, node: int) -> bool:
    """The first tail moves on only while the second is at its best, so each pair comes once."""
    queue, edges = forest.queues[node], forest.graph.edges
    fits = 2 * forest.sizes[1] + 4 < len(forest.seen)
    if queue.heap == UNASKED:
        queue.heap, index = NONE, forest.graph.nodes[node].edges
        while index != NONE:
            if index != forest.graph.nodes[node].best:
                fits &= _queue(forest, queue, index, edges[index].tail1, edges[index].tail2)
            index = edges[index].next
    popped = forest.derivations[queue.popped]
    first, second = _after(forest, popped.tail1), _after(forest, popped.tail2)
    if second != NONE:
        fits &= _queue(forest, queue, popped.edge, popped.tail1, second)
    if first != NONE and popped.tail2 == edges[popped.edge].tail2:
        fits &= _queue(forest, queue, popped.edge, first, popped.tail2)
    return bool(fits)


@leaf
def _queue(forest: Forest, queue: Record, edge: int, tail1: int, tail2: int) -> bool:
    index = forest.sizes[0]
    if index == len(forest.derivations):
        return False
    forest.sizes[0] += 1
    _compose(forest, index, edge, tail1, tail2)
    queue.heap = _merge(forest.derivations, queue.heap, index)
    return True


@leaf
def _merge(derivations: Records, one: int, other: int) -> int:
    """Merge two skew heaps, and return the root."""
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


@inline
def _is_new(forest: Forest, node: int, derivation: Record) -> bool:
    key = mix(mix(node, derivation.words), derivation.hash)
    slot = forest.seen[find(forest.seen, key)]
    if slot.key != EMPTY or derivation.hash == forest.derivations[node].hash:
        return False
    slot.key = key
    forest.sizes[1] += 1
    return True
