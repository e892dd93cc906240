"""Hierarchical decoding (Chiang 2007): a chart filled bottom-up, and its spans glued together.

`cube` fills each cell, within a margin that `outside` narrows for the spans that matter less.
"""

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Longs
from systems.heap import MAX_ITEMS
from systems.lm.automaton import Automaton
from systems.rules.grammar import Grammar
from systems.search.beam import Beam, new_recombiner
from systems.search.boundaries import begin, new_boundaries
from systems.search.cube import (
    AXES,
    CORNER,
    ITEM,
    NO_GAP,
    Chart,
    Search,
    fill_cell,
    list_items,
    offer_cube,
)
from systems.search.hypergraph import (
    NONE,
    Hypergraph,
    add_node,
    attach,
    counters,
    draft_edge,
    is_full,
)
from systems.search.options import BEGIN, END, GLUE, Options, glue_pattern
from systems.search.outside import GLUED, estimate_marginals, new_marginals, regret

REGRET_SHARE = 0.8
"""How much of a span's regret is taken from its margin. Estimates are not to be trusted fully."""


def search_chart(
    grammar: Grammar, ranked: Options, lm: Automaton, beam: Beam, graph: Hypergraph, first: int
) -> bool:
    """Decode as many sentences from `first` on as the graph has goals. False if it is too small."""
    starts = grammar.starts[first : first + len(graph.goals) + 1]
    capacity, words, width = len(graph.nodes), int(np.diff(starts).max()), grammar.cells.shape[1]
    matches = int(np.diff(grammar.cells[starts[0] : starts[-1]]).max()) + width
    corners = min(matches + AXES * min(beam.pops, capacity), MAX_ITEMS)
    chart = Chart(
        np.empty((words + 1, width), np.int64),
        np.empty(capacity + 1, ITEM),
        np.empty(corners, CORNER),
        np.empty(corners, np.int64),
        counters("items", "corners"),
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
        search.chart.used.items = NO_GAP + 1
        estimate_marginals(search.chart.marginals, search.grammar, search.ranked, offset, words)
        _parse(search, offset, words)
        _glue(search, words)
        if is_full(search.graph):
            return False
        search.graph.goals[sentence] = search.graph.used.nodes - 1
    return True


@leaf
def _parse(search: Search, offset: int, words: int) -> None:
    """Fill the cells of the rules, later and shorter spans first."""
    chart, width = search.chart, search.grammar.cells.shape[1]
    for start in range(words - 1, -1, -1):
        for length in range(1, min(width, words - start + 1)):
            shortfall = regret(chart.marginals, start, length, words)
            margin = search.beam.margin - REGRET_SHARE * shortfall
            if margin > 0:
                _offer_matches(search, offset, start, length, margin)
            chart.cells[start, length] = fill_cell(search, margin, False)


@inline
def _offer_matches(search: Search, offset: int, start: int, length: int, margin: float) -> None:
    """A cube for each pattern that matches a span, over the cells of its gaps."""
    cells, matches, best = search.chart.cells, search.grammar.cells, -np.inf
    for index in range(matches[offset + start, length - 1], matches[offset + start, length]):
        match = search.grammar.matches[index]
        item1 = cells[start + match.gap1, match.size1] if match.size1 else NO_GAP
        item2 = cells[start + match.gap2, match.size2] if match.size2 else NO_GAP
        best = offer_cube(search, match.pattern, index, item1, item2, best, margin)


@leaf
def _glue(search: Search, words: int) -> None:
    """Join the cells from left to right, and end the sentence."""
    cells, margin = search.chart.cells, search.beam.margin
    glue, finish = glue_pattern(search.ranked, GLUE), glue_pattern(search.ranked, END)
    if is_full(search.graph):
        return
    cells[0, GLUED] = _begin(search)
    for end in range(1, words + 1):
        best = -np.inf
        for start in range(max(end - cells.shape[1] + 1, 0), end):
            before, span = cells[start, GLUED], cells[start, end - start]
            best = offer_cube(search, glue, NONE, before, span, best, margin)
        cells[end, GLUED] = fill_cell(search, margin, False)
    offer_cube(search, finish, NONE, cells[words, GLUED], NO_GAP, -np.inf, margin)
    fill_cell(search, margin, True)


@inline
def _begin(search: Search) -> int:
    """The item of no words, at the start of the sentence."""
    graph, ranked = search.graph, search.ranked
    option = ranked.options[ranked.first[glue_pattern(ranked, BEGIN)]]
    node = add_node(graph)
    for model in range(len(search.lm.start)):
        begin(search.chart.boundaries, search.lm, node, model)
        graph.logps[graph.used.edges, model] = 0
    draft_edge(graph, option.rule, NONE, NONE, NONE).score = option.score
    attach(graph, node, option.score)
    return list_items(search, node, np.inf)
