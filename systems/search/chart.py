"""Hierarchical decoding: a chart filled bottom-up by cube pruning (Chiang 2007).

Each match is a cube of options and of the items in its gaps. Its corners wait in a heap by their
estimates, and the language models see only those that are popped.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Longs, Record, Records, record
from systems.heap import MAX_ITEMS, drop_top, entry, heapify, item_of, priority_of, push
from systems.lm.automaton import Automaton
from systems.rules.grammar import EDGES, Grammar
from systems.search.beam import Beam, Recombiner, forget, new_recombiner, node_for
from systems.search.boundaries import Boundaries, begin, join, new_boundaries
from systems.search.hypergraph import NONE, Hypergraph, add_node, attach, draft_edge, is_full
from systems.search.options import Options
from systems.search.outside import GLUED, Marginals, estimate_marginals, new_marginals, regret
from systems.table import mix

REGRET_SHARE = 0.8
"""How much of a span's regret is taken from its margin. Estimates are not to be trusted fully."""
FEEDBACK = 0.3
"""How much of the language models' surprise at a corner its neighbours inherit."""

ITEM = record(score="f8", node="i4", last="?")
"""The items of a cell lie together, best first."""
CORNER = record(option="i4", pattern="i4", item1="i4", item2="i4", match="i4", axis="i4")
"""A corner moves only along its `axis` and the later ones, so that one path leads to each."""
NO_GAP, EMPTY_CELL = 0, -1
"""Item 0 stands in for a gap that a rule does not have."""


class Chart(NamedTuple):
    """The decoder's memory."""

    cells: Longs
    """Each span's best item, by start within the sentence and length."""
    items: Records
    corners: Records
    heap: Longs
    sizes: Longs
    """The numbers of items and of corners in use."""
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


def search_chart(
    grammar: Grammar, ranked: Options, lm: Automaton, beam: Beam, graph: Hypergraph, first: int
) -> bool:
    """Decode as many sentences from `first` on as the graph has goals. False if it is too small."""
    starts = grammar.starts[first : first + len(graph.goals) + 1]
    capacity, words, width = len(graph.nodes), int(np.diff(starts).max()), grammar.cells.shape[1]
    matches = int(np.diff(grammar.cells[starts[0] : starts[-1]]).max()) + width
    corners = min(matches + 3 * min(beam.pops, capacity), MAX_ITEMS)
    chart = Chart(
        np.empty((words + 1, width), np.int64),
        np.empty(capacity + 1, ITEM),
        np.empty(corners, CORNER),
        np.empty(corners, np.int64),
        np.zeros(2, np.int64),
        new_boundaries(capacity, lm),
        new_marginals(words, width),
        new_recombiner(min(beam.pops, capacity)),
    )
    chart.items[NO_GAP] = (0.0, NONE, True)
    return _search(Search(grammar, ranked, lm, beam, graph, chart), starts)


@kernel
def _search(search: Search, starts: Longs) -> bool:
    for sentence in range(len(starts) - 1):
        offset, words = starts[sentence], starts[sentence + 1] - starts[sentence] - 1
        search.chart.sizes[0] = NO_GAP + 1
        estimate_marginals(search.chart.marginals, search.grammar, search.ranked, offset, words)
        _parse(search, offset, words)
        _glue(search, words)
        if is_full(search.graph):
            return False
        search.graph.goals[sentence] = search.graph.sizes[0] - 1
    return True


@leaf
def _parse(search: Search, offset: int, words: int) -> None:
    """Fill the cells of the rules, later and shorter spans first."""
    chart, cells = search.chart, search.grammar.cells
    for start in range(words - 1, -1, -1):
        for length in range(1, min(cells.shape[1], words - start + 1)):
            margin = search.beam.margin - REGRET_SHARE * regret(
                chart.marginals, start, length, words
            )
            best = -np.inf
            if margin > 0:
                for index in range(
                    cells[offset + start, length - 1], cells[offset + start, length]
                ):
                    match = search.grammar.matches[index]
                    item1 = chart.cells[start + match.gap1, match.size1] if match.size1 else NO_GAP
                    item2 = chart.cells[start + match.gap2, match.size2] if match.size2 else NO_GAP
                    best = _offer(search, match.pattern, index, item1, item2, best, margin)
            chart.cells[start, length] = _fill_cell(search, best, margin, False)


@leaf
def _glue(search: Search, words: int) -> None:
    """Join the cells from left to right, and end the sentence."""
    chart, margin, patterns = search.chart, search.beam.margin, len(search.ranked.first) - 1
    if is_full(search.graph):
        return
    chart.cells[0, GLUED] = _begin(search, patterns - 3 * EDGES)
    for end in range(1, words + 1):
        best = -np.inf
        for start in range(max(end - chart.cells.shape[1] + 1, 0), end):
            before, span = chart.cells[start, GLUED], chart.cells[start, end - start]
            best = _offer(search, patterns - 2 * EDGES, NONE, before, span, best, margin)
        chart.cells[end, GLUED] = _fill_cell(search, best, margin, False)
    best = _offer(
        search, patterns - EDGES, NONE, chart.cells[words, GLUED], NO_GAP, -np.inf, margin
    )
    _fill_cell(search, best, margin, True)


@inline
def _begin(search: Search, pattern: int) -> int:
    graph, option = search.graph, search.ranked.options[search.ranked.first[pattern]]
    node = add_node(graph)
    for model in range(len(search.lm.start)):
        begin(search.chart.boundaries, search.lm, node, model)
        graph.logps[graph.sizes[1], model] = 0
    draft_edge(graph, option.rule, NONE, NONE, NONE).score = option.score
    attach(graph, node, option.score)
    return _list_items(search, node, np.inf)


@inline
def _offer(
    search: Search, pattern: int, match: int, item1: int, item2: int, best: float, margin: float
) -> float:
    """Queue the best corner of a cube, and return the best priority in the queue."""
    if item1 == EMPTY_CELL or item2 == EMPTY_CELL:
        return best
    chart, option = search.chart, search.ranked.first[pattern]
    priority = search.ranked.options[option].estimate
    priority += chart.items[item1].score + chart.items[item2].score
    if priority >= best - margin:
        corner = chart.corners[chart.sizes[1]]
        corner.option, corner.pattern, corner.match = option, pattern, match
        corner.item1, corner.item2, corner.axis = item1, item2, 0
        chart.heap[chart.sizes[1]] = entry(priority, chart.sizes[1])
        chart.sizes[1] += 1
    return max(best, priority)


@leaf
def _fill_cell(search: Search, best: float, margin: float, goal: bool) -> int:
    """Pop the corners that were offered, and return the cell's first item."""
    chart, graph, heap = search.chart, search.graph, search.chart.heap
    size, first_node = chart.sizes[1], graph.sizes[0]
    heapify(heap, size)
    floor = -np.inf
    for _ in range(search.beam.pops):
        if size == 0 or priority_of(heap[0]) < floor or is_full(graph):
            break
        index = item_of(heap[0])
        size = drop_top(heap, size)
        score, surprise = _apply(search, chart.corners[index], first_node, goal)
        floor = max(floor, score - margin)
        for axis in range(chart.corners[index].axis, 3):
            size = _queue_neighbour(search, index, axis, FEEDBACK * surprise, floor, size)
    chart.sizes[1] = 0
    forget(chart.recombiner, graph.sizes[0] - first_node)
    return _list_items(search, first_node, margin)


@inline
def _apply(search: Search, corner: Record, first_node: int, goal: bool) -> tuple[float, float]:
    """Add a corner to its cell. Returns its score, and how far that is above its estimate."""
    graph, chart, ranked = search.graph, search.chart, search.ranked
    option, item1, item2 = (
        ranked.options[corner.option],
        chart.items[corner.item1],
        chart.items[corner.item2],
    )
    edge = draft_edge(graph, option.rule, corner.match, item1.node, item2.node)
    score, key = option.score, 0 if search.beam.recombine else graph.sizes[1]
    for model in range(len(search.lm.start)):
        logp = join(chart.boundaries, search.lm, ranked, option, edge, graph.sizes[0], model)
        graph.logps[graph.sizes[1], model] = logp
        score += ranked.lm_weights[model] * logp
        sides = chart.boundaries.sides[graph.sizes[0], model]
        key = mix(key + sides.key, 2 * sides.right + sides.open)
    edge.score = score
    total = item1.score + item2.score + score
    attach(graph, node_for(chart.recombiner, graph, first_node, 1 if goal else key), total)
    return total, score - option.estimate


@inline
def _queue_neighbour(
    search: Search, index: int, axis: int, bonus: float, floor: float, size: int
) -> int:
    chart, ranked = search.chart, search.ranked
    corner = chart.corners[index]
    option, item1, item2 = corner.option, corner.item1, corner.item2
    if axis == 0 and option + 1 < ranked.first[corner.pattern + 1]:
        option += 1
    elif axis == 1 and not chart.items[item1].last:
        item1 += 1
    elif axis == 2 and not chart.items[item2].last:
        item2 += 1
    else:
        return size
    priority = ranked.options[option].estimate + chart.items[item1].score + chart.items[item2].score
    if priority + bonus < floor:
        return size
    new = chart.corners[chart.sizes[1]]
    new.option, new.item1, new.item2, new.axis = option, item1, item2, axis
    new.pattern, new.match = corner.pattern, corner.match
    chart.sizes[1] += 1
    return push(chart.heap, size, entry(priority + bonus, chart.sizes[1] - 1))


@leaf
def _list_items(search: Search, first_node: int, margin: float) -> int:
    """Make the best of the nodes from `first_node` on the items of a cell, and return the first."""
    chart, nodes, heap = search.chart, search.graph.nodes, search.chart.heap
    size, first_item = search.graph.sizes[0] - first_node, chart.sizes[0]
    if size == 0:
        return EMPTY_CELL
    for index in range(size):
        heap[index] = entry(nodes[first_node + index].score, index)
    heapify(heap, size)
    floor = priority_of(heap[0]) - margin
    for _ in range(min(size, search.beam.size)):
        if priority_of(heap[0]) < floor:
            break
        item = chart.items[chart.sizes[0]]
        item.node = first_node + item_of(heap[0])
        item.score, item.last = nodes[item.node].score, False
        chart.sizes[0] += 1
        size = drop_top(heap, size)
    chart.items[chart.sizes[0] - 1].last = True
    return int(first_item)
