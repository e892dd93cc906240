"""The hypergraph that both decoders write: every derivation that the search has kept."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline
from systems.arrays import Floats, Ints, Record, Records, record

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
    used: Record
    """How many `nodes` and `edges` there are. A decoder drafts the next of each in place."""
    goals: Ints
    """For each sentence, the node of its whole translations."""


def counters(*names: str) -> Record:
    """Named counts that start at 0, which kernels change in place."""
    return np.zeros(1, record(**dict.fromkeys(names, "i8")))[0]


def new_hypergraph(capacity: int, models: int, sentences: int) -> Hypergraph:
    return Hypergraph(
        np.empty(capacity, NODE),
        np.empty(capacity, EDGE),
        np.empty((capacity, models), np.float32),
        counters("nodes", "edges"),
        np.empty(sentences, np.int32),
    )


@inline
def is_full(graph: Hypergraph) -> bool:
    return bool(graph.used.edges == len(graph.edges))


@inline
def draft_edge(graph: Hypergraph, rule: int, match: int, tail1: int, tail2: int) -> Record:
    """The next edge, for a decoder to score. It is part of the graph only once it is attached."""
    edge = graph.edges[graph.used.edges]
    edge.rule, edge.match, edge.tail1, edge.tail2 = rule, match, tail1, tail2
    edge.jump, edge.orientation = 0, NONE
    return edge


@inline
def add_node(graph: Hypergraph) -> int:
    node = graph.nodes[graph.used.nodes]
    node.score, node.best, node.edges = -np.inf, NONE, NONE
    graph.used.nodes += 1
    return int(graph.used.nodes - 1)


@inline
def attach(graph: Hypergraph, head: int, score: float) -> None:
    """Lead the drafted edge into `head`. `score` includes the best scores of its tails."""
    node, edge = graph.nodes[head], graph.used.edges
    graph.edges[edge].next, node.edges = node.edges, edge
    if score > node.score:
        node.score, node.best = score, edge
    graph.used.edges += 1
