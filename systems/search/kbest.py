"""The k best distinct translations in a hypergraph: Algorithm 3 of Huang and Chiang (2005).

The derivations of a node form a linked list, best first, that grows when a later node needs more.
Derivation n is node n's best. The candidates for its next wait in the node's heap, and one that
repeats the words of an earlier one is dropped. The paper's recursion is a stack of pending nodes.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Flags, Ints, Longs, Record, Records, record
from systems.search.derivation import DERIVATION, UNASKED, Forest, compose, merge_heaps, spell
from systems.search.hypergraph import NONE, Hypergraph, counters
from systems.table import EMPTY, find, mix, new_table

_QUEUE = record(heap="i4", popped="i4", last="i4")
"""`popped` is the derivation whose successors are not in the heap yet; `last` ends the list."""


class _Search(NamedTuple):
    forest: Forest
    queues: Records
    """One for each node."""
    seen: Records
    """A key for the words of each listed derivation but a node's best."""
    used: Record
    """How many `derivations` there are, and `keys` in `seen`."""
    pending: Ints


def best_derivations(
    graph: Hypergraph, offsets: Longs, words: Ints, k: int
) -> tuple[Records, Ints]:
    """The derivations, and a row of each sentence's best, filled up with `NONE`.

    `offsets` and `words` are those of the rules.
    """
    nodes = int(graph.used["nodes"])
    room = 1 if k == 1 else 32 * k * len(graph.goals)
    best = np.full((len(graph.goals), k), NONE, np.int32)
    queues, pending = np.empty(nodes, _QUEUE), np.empty(nodes, np.int32)
    while True:
        forest = Forest(np.empty(nodes + 4 * room, DERIVATION), graph, offsets, words)
        search = _Search(forest, queues, new_table(room), counters("derivations", "keys"), pending)
        if _search(search, best, np.zeros(nodes, bool)):
            return forest.derivations, best
        room *= 4


@kernel
def _search(search: _Search, best: Ints, needed: Flags) -> bool:
    """Fill `best`. This and the functions that it calls return False if there is no room."""
    graph, derivations = search.forest.graph, search.forest.derivations
    search.used.derivations = len(needed)
    _mark(graph, needed, best.shape[1] > 1)
    for node in range(len(needed)):
        if needed[node]:
            _list_best(search, node)
    for sentence, goal in enumerate(graph.goals):
        derivation = best[sentence, 0] = goal
        for rank in range(1, best.shape[1]):
            if not _list_next(search, goal):
                return False
            derivation = best[sentence, rank] = derivations[derivation].next
            if derivation == NONE:
                break
    return True


@leaf
def _mark(graph: Hypergraph, needed: Flags, all_edges: bool) -> None:
    """Mark the nodes that lead to a goal, by any edge or by the best alone."""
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
def _list_best(search: _Search, node: int) -> None:
    """Start a node's list with its Viterbi derivation."""
    forest, queue = search.forest, search.queues[node]
    edge = forest.graph.nodes[node].best
    compose(forest, node, edge, forest.graph.edges[edge].tail1, forest.graph.edges[edge].tail2)
    spell(forest, forest.derivations[node])
    queue.heap, queue.popped, queue.last = UNASKED, node, node


@leaf
def _list_next(search: _Search, goal: int) -> bool:
    """Settle what follows the last derivation of `goal`: the paper's LazyKthBest."""
    derivations = search.forest.derivations
    search.pending[0], depth = goal, 1
    while depth:
        node = search.pending[depth - 1]
        queue = search.queues[node]
        lacking = _lacking_tail(search.forest, derivations[queue.popped])
        if lacking != NONE:
            search.pending[depth] = lacking
            depth += 1
        elif not _queue_successors(search, node):
            return False
        elif queue.heap == NONE:
            derivations[queue.last].next = NONE
            depth -= 1
        else:
            queue.popped, popped = queue.heap, derivations[queue.heap]
            queue.heap = merge_heaps(derivations, popped.left, popped.right)
            spell(search.forest, popped)
            if _is_new(search, node, popped):
                derivations[queue.last].next = queue.last = queue.popped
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


@inline
def _queue_successors(search: _Search, node: int) -> bool:
    """The paper's LazyNext, and on a node's first turn its GetCandidates.

    The first tail moves on only while the second is at its best, so each pair comes once.
    """
    forest, queue, edges = search.forest, search.queues[node], search.forest.graph.edges
    fits = 2 * search.used.keys + 4 < len(search.seen)
    if queue.heap == UNASKED:
        queue.heap, index = NONE, forest.graph.nodes[node].edges
        while index != NONE:
            if index != forest.graph.nodes[node].best:
                fits &= _queue(search, queue, index, edges[index].tail1, edges[index].tail2)
            index = edges[index].next
    popped = forest.derivations[queue.popped]
    first, second = _after(forest, popped.tail1), _after(forest, popped.tail2)
    if second != NONE:
        fits &= _queue(search, queue, popped.edge, popped.tail1, second)
    if first != NONE and popped.tail2 == edges[popped.edge].tail2:
        fits &= _queue(search, queue, popped.edge, first, popped.tail2)
    return bool(fits)


@inline
def _queue(search: _Search, queue: Record, edge: int, tail1: int, tail2: int) -> bool:
    index, derivations = search.used.derivations, search.forest.derivations
    if index == len(derivations):
        return False
    search.used.derivations += 1
    compose(search.forest, index, edge, tail1, tail2)
    queue.heap = merge_heaps(derivations, queue.heap, index)
    return True


@inline
def _is_new(search: _Search, node: int, derivation: Record) -> bool:
    """Whether no derivation on the node's list has these words. They are then noted."""
    key = mix(mix(node, derivation.words), derivation.hash)
    slot = search.seen[find(search.seen, key)]
    if slot.key != EMPTY or derivation.hash == search.forest.derivations[node].hash:
        return False
    slot.key = key
    search.used.keys += 1
    return True
