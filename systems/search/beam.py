"""What both decoders prune by, and the table in which they recombine."""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Longs, Records
from systems.search.hypergraph import NONE, Hypergraph, add_node
from systems.table import EMPTY, find, new_table

GOAL_KEY = 1
"""All the translations of a whole sentence share this key, and so one node."""


class Beam(NamedTuple):
    """The limits of one stack or chart cell."""

    pops: int
    """How many candidates the language models score."""
    size: int
    """How many hypotheses survive."""
    margin: float
    """How far below the best a hypothesis or candidate may score."""
    distortion_limit: int
    recombine: bool
    future_cost: bool


class Recombiner(NamedTuple):
    """The nodes of the stack or cell in hand, by the key of their state."""

    table: Records
    slots: Longs
    """The slots in use, in the order of their nodes."""


def new_recombiner(capacity: int) -> Recombiner:
    return Recombiner(new_table(2 * capacity), np.empty(capacity, np.int64))


@inline
def node_for(recombiner: Recombiner, graph: Hypergraph, first_node: int, key: int) -> int:
    """The node of this key among those from `first_node` on. It is added if there is none."""
    index = find(recombiner.table, key)
    slot = recombiner.table[index]
    if slot.key == EMPTY:
        slot.key, slot.value = key, add_node(graph)
        recombiner.slots[slot.value - first_node] = index
    return int(slot.value)


@leaf
def forget(recombiner: Recombiner, nodes: int) -> None:
    """Empty the table, which holds so many nodes."""
    for node in range(nodes):
        slot = recombiner.table[recombiner.slots[node]]
        slot.key, slot.value = EMPTY, NONE
