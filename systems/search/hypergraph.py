"""The hypergraph that both decoders write: every derivation that the search has kept."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline
from systems.arrays import Floats, Ints, Longs, Record, Records, record

NONE = -1

NODE = record(score="f8", best="i4", edges="i4")
"""Derivations that no later score can tell apart. `edges` is the first of a linked list."""
EDGE = record(
    score="f4",
    next="i4",
    rule="i4",
    match="i4",
    tail1="i4",
    tail2="i4",
    jump="i2",
    orientation="i2",
)
"""A rule applied to its tails, which are earlier nodes. `score` is without theirs.

In a chart the tails fill the rule's gaps. An edge with an `orientation` is a phrase, which follows
the translation of `tail1`.
"""


class Hypergraph(NamedTuple):
    nodes: Records
    edges: Records
    logps: Floats
    """For each edge, what it adds to each language model's feature."""
    sizes: Longs
    """The numbers of nodes and of edges in use."""
    goals: Ints
    """For each sentence, the node of its whole translations."""


def new_hypergraph(capacity: int, models: int, sentences: int) -> Hypergraph:
    return Hypergraph(
        np.empty(capacity, NODE),
        np.empty(capacity, EDGE),
        np.empty((capacity, models), np.float32),
        np.zeros(2, np.int64),
        np.empty(sentences, np.int32),
    )


@inline
def is_full(graph: Hypergraph) -> bool:
    return bool(graph.sizes[1] == len(graph.edges))


@inline
def draft_edge(graph: Hypergraph, rule: int, match: int, tail1: int, tail2: int) -> Record:
    """The next edge, for a decoder to score. It is part of the graph only once it is attached."""
    edge = graph.edges[graph.sizes[1]]
    edge.rule, edge.match, edge.tail1, edge.tail2 = rule, match, tail1, tail2
    edge.jump, edge.orientation = 0, NONE
    return edge


@inline
def add_node(graph: Hypergraph) -> int:
    node = graph.nodes[graph.sizes[0]]
    node.score, node.best, node.edges = -np.inf, NONE, NONE
    graph.sizes[0] += 1
    return int(graph.sizes[0] - 1)


@inline
def attach(graph: Hypergraph, head: int, score: float) -> None:
    """Lead the drafted edge into `head`. `score` includes the best scores of its tails."""
    node, edge = graph.nodes[head], graph.sizes[1]
    graph.edges[edge].next, node.edges = node.edges, edge
    if score > node.score:
        node.score, node.best = score, edge
    graph.sizes[1] += 1
