"""Cube pruning (Chiang 2007), which fills one cell of the chart.

Each match is a cube, whose axes are the options of its pattern and the items in its two gaps, each
best first. Corners wait in a heap by their estimates, and the language models see only those that
are popped. A popped corner queues its neighbours.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, leaf
from systems.arrays import Longs, Record, Records, record
from systems.heap import drop_top, entry, heapify, item_of, priority_of, push
from systems.lm.automaton import Automaton
from systems.rules.grammar import Grammar
from systems.search.beam import GOAL_KEY, Beam, Recombiner, forget, node_for
from systems.search.boundaries import Boundaries, join
from systems.search.hypergraph import Hypergraph, attach, draft_edge, is_full
from systems.search.options import Options
from systems.search.outside import Marginals
from systems.table import mix

FEEDBACK = 0.3
"""How much of the language models' surprise at a corner its neighbours inherit."""

ITEM = record(score="f8", node="i4", last="?")
"""The items of a cell lie together, best first."""
NO_GAP, EMPTY_CELL = 0, -1
"""Item 0 stands in for a gap that a rule does not have."""
CORNER = record(option="i4", pattern="i4", item1="i4", item2="i4", match="i4", axis="i4")
"""A corner moves only along its `axis` and the later ones, so that one path leads to each."""
AXES = 3
_OPTIONS, _ITEMS1, _ITEMS2 = range(AXES)


class Chart(NamedTuple):
    """The decoder's memory."""

    cells: Longs
    """Each span's best item, by start within the sentence and length."""
    items: Records
    corners: Records
    """Those of the cell in hand."""
    heap: Longs
    used: Record
    """How many `items` and `corners` there are."""
    boundaries: Boundaries
    marginals: Marginals
    recombiner: Recombiner


class Search(NamedTuple):
    grammar: Grammar
    ranked: Options
    lm: Automaton
    beam: Beam
    graph: Hypergraph
    chart: Chart


@inline
def offer_cube(
    search: Search, pattern: int, match: int, item1: int, item2: int, best: float, margin: float
) -> float:
    """Queue the best corner of a cube, and return the best priority in the queue."""
    if item1 == EMPTY_CELL or item2 == EMPTY_CELL:
        return best
    chart, option = search.chart, search.ranked.first[pattern]
    priority = search.ranked.options[option].estimate
    priority += chart.items[item1].score + chart.items[item2].score
    if priority >= best - margin:
        corner = chart.corners[chart.used.corners]
        corner.option, corner.pattern, corner.match = option, pattern, match
        corner.item1, corner.item2, corner.axis = item1, item2, _OPTIONS
        chart.heap[chart.used.corners] = entry(priority, chart.used.corners)
        chart.used.corners += 1
    return max(best, priority)


@leaf
def fill_cell(search: Search, margin: float, goal: bool) -> int:
    """Pop the corners that were offered, and return the first item. A `goal` is one node."""
    chart, graph, heap = search.chart, search.graph, search.chart.heap
    size, first_node = chart.used.corners, graph.used.nodes
    heapify(heap, size)
    floor = -np.inf
    for _ in range(search.beam.pops):
        if size == 0 or priority_of(heap[0]) < floor or is_full(graph):
            break
        index = item_of(heap[0])
        size = drop_top(heap, size)
        score, surprise = _apply(search, chart.corners[index], first_node, goal)
        floor = max(floor, score - margin)
        for axis in range(chart.corners[index].axis, AXES):
            size = _queue_neighbour(search, index, axis, FEEDBACK * surprise, floor, size)
    chart.used.corners = 0
    forget(chart.recombiner, graph.used.nodes - first_node)
    return list_items(search, first_node, margin)


@inline
def _apply(search: Search, corner: Record, first_node: int, goal: bool) -> tuple[float, float]:
    """Add a corner to its cell. Returns its score, and how far that is above its estimate."""
    graph, chart, ranked = search.graph, search.chart, search.ranked
    option = ranked.options[corner.option]
    item1, item2 = chart.items[corner.item1], chart.items[corner.item2]
    edge = draft_edge(graph, option.rule, corner.match, item1.node, item2.node)
    # Items of equal key recombine. The edge's own number keeps them all apart.
    score, key = option.score, 0 if search.beam.recombine else graph.used.edges
    for model in range(len(search.lm.start)):
        logp = join(chart.boundaries, search.lm, ranked, option, edge, graph.used.nodes, model)
        graph.logps[graph.used.edges, model] = logp
        score += ranked.lm_weights[model] * logp
        sides = chart.boundaries.sides[graph.used.nodes, model]
        key = mix(key + sides.key, 2 * sides.right + sides.open)
    edge.score = score
    total = item1.score + item2.score + score
    attach(graph, node_for(chart.recombiner, graph, first_node, GOAL_KEY if goal else key), total)
    return total, score - option.estimate


@inline
def _queue_neighbour(
    search: Search, index: int, axis: int, bonus: float, floor: float, size: int
) -> int:
    """Queue the next corner along an axis, if it can pass `floor`. Returns the heap's size."""
    chart, ranked = search.chart, search.ranked
    corner = chart.corners[index]
    option, item1, item2 = corner.option, corner.item1, corner.item2
    if axis == _OPTIONS and option + 1 < ranked.first[corner.pattern + 1]:
        option += 1
    elif axis == _ITEMS1 and not chart.items[item1].last:
        item1 += 1
    elif axis == _ITEMS2 and not chart.items[item2].last:
        item2 += 1
    else:
        return size
    priority = ranked.options[option].estimate + chart.items[item1].score + chart.items[item2].score
    if priority + bonus < floor:
        return size
    new = chart.corners[chart.used.corners]
    new.option, new.item1, new.item2, new.axis = option, item1, item2, axis
    new.pattern, new.match = corner.pattern, corner.match
    chart.used.corners += 1
    return push(chart.heap, size, entry(priority + bonus, chart.used.corners - 1))


@leaf
def list_items(search: Search, first_node: int, margin: float) -> int:
    """Make the best of the nodes from `first_node` on the items of a cell, and return the first."""
    chart, nodes, heap = search.chart, search.graph.nodes, search.chart.heap
    size, first_item = search.graph.used.nodes - first_node, chart.used.items
    if size == 0:
        return EMPTY_CELL
    for index in range(size):
        heap[index] = entry(nodes[first_node + index].score, index)
    heapify(heap, size)
    floor = priority_of(heap[0]) - margin
    for _ in range(min(size, search.beam.size)):
        if priority_of(heap[0]) < floor:
            break
        item = chart.items[chart.used.items]
        item.node = first_node + item_of(heap[0])
        item.score, item.last = nodes[item.node].score, False
        chart.used.items += 1
        size = drop_top(heap, size)
    chart.items[chart.used.items - 1].last = True
    return int(first_item)
