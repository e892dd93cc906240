"""Phrase-based decoding: a stack for each number of words translated, filled by cube pruning.

Each hypothesis offers a candidate for every span that it may translate next. Candidates wait in a
heap by their estimates, and the language models see only those that are popped.
"""

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Longs, Record
from systems.corpus import BOUNDARY
from systems.heap import MAX_ITEMS, drop_top, entry, heapify, item_of, priority_of, replace_top
from systems.lm.automaton import Automaton, longer_than, recall
from systems.rules.grammar import Grammar
from systems.search.beam import GOAL_KEY, Beam, forget, new_recombiner, node_for
from systems.search.expansion import (
    CANDIDATE,
    HYPOTHESIS,
    Search,
    Stacks,
    expand_stack,
    row_of,
    trailing_zeros,
)
from systems.search.future_cost import estimate_future, new_future_costs
from systems.search.hypergraph import NONE, Hypergraph, add_node, attach, draft_edge, is_full
from systems.search.options import BEGIN, Options, glue_pattern
from systems.table import mix

FULL_LENGTH = 16
"""A shorter sentence has fewer orders to try, so its stacks get that share of the pops."""


def search_stacks(
    grammar: Grammar, ranked: Options, lm: Automaton, beam: Beam, graph: Hypergraph, first: int
) -> bool:
    """Decode as many sentences from `first` on as the graph has goals. False if it is too small."""
    starts = grammar.starts[first : first + len(graph.goals) + 1]
    capacity, rows = len(graph.nodes), 1 << grammar.cells.shape[1].bit_length()
    columns = min(capacity // 32 + 1024, MAX_ITEMS)
    stacks = Stacks(
        np.empty(capacity, HYPOTHESIS),
        np.empty((capacity, len(lm.start)), np.int32),
        np.empty((rows, columns), CANDIDATE),
        np.empty((rows, columns), np.int64),
        np.zeros(rows, np.int64),
        np.full(rows, -np.inf),
        new_future_costs(int(np.diff(starts).max()), beam.distortion_limit),
        new_recombiner(min(beam.pops, capacity)),
    )
    return _search(Search(grammar, ranked, lm, beam, graph, stacks), starts)


@kernel
def _search(search: Search, starts: Longs) -> bool:
    for sentence in range(len(starts) - 1):
        if not _decode(search, starts[sentence], starts[sentence + 1] - starts[sentence] - 1):
            return False
        search.graph.goals[sentence] = search.graph.used.nodes - 1
    return True


@leaf
def _decode(search: Search, offset: int, words: int) -> bool:
    graph = search.graph
    if is_full(graph):
        return False
    if search.beam.future_cost:
        estimate_future(search.stacks.future, search.grammar, search.ranked, offset, words)
    first_node = graph.used.nodes
    _begin(search)
    for covered in range(words):
        if not expand_stack(search, first_node, covered, offset, words):
            return False
        first_node = graph.used.nodes
        if not _fill_stack(search, covered + 1, offset, words):
            return False
    return True


@inline
def _begin(search: Search) -> None:
    """The empty hypothesis."""
    graph, option = search.graph, search.ranked.first[glue_pattern(search.ranked, BEGIN)]
    node = add_node(graph)
    hypothesis = search.stacks.hypotheses[node]
    hypothesis.coverage = hypothesis.gap = hypothesis.end = 0
    hypothesis.start, hypothesis.option = NONE, option
    hypothesis.future = search.stacks.future.tails[0]
    for model in range(len(search.lm.start)):
        search.stacks.states[node, model] = search.lm.start[model]
        graph.logps[graph.used.edges, model] = 0
    draft_edge(graph, search.ranked.options[option].rule, NONE, NONE, NONE).score = 0
    attach(graph, node, 0.0)


@leaf
def _fill_stack(search: Search, stack: int, offset: int, words: int) -> bool:
    """Pop the candidates that cover so many words. Each goes back with its next option."""
    stacks, ranked, row = search.stacks, search.ranked, row_of(search.stacks, stack)
    heap, size = stacks.heaps[row], stacks.waiting[row]
    heapify(heap, size)
    first_node, floor = search.graph.used.nodes, stacks.best_waiting[row] - search.beam.margin
    for _ in range(1 + (search.beam.pops - 1) * min(words, FULL_LENGTH) // FULL_LENGTH):
        if size == 0 or priority_of(heap[0]) < floor - 1e-4:
            break
        if is_full(search.graph):
            return False
        item = item_of(heap[0])
        candidate = stacks.candidates[row, item]
        _apply(search, candidate, first_node, offset, stack == words)
        candidate.option += 1
        if candidate.option < ranked.first[search.grammar.matches[candidate.match].pattern + 1]:
            estimate = ranked.options[candidate.option].estimate
            estimate += ranked.backward[candidate.option, candidate.orientation]
            replace_top(heap, size, entry(candidate.base + estimate, item))
        else:
            size = drop_top(heap, size)
    forget(stacks.recombiner, search.graph.used.nodes - first_node)
    stacks.waiting[row], stacks.best_waiting[row] = 0, -np.inf
    return True


@inline
def _apply(search: Search, candidate: Record, first_node: int, offset: int, last: bool) -> None:
    """Score a candidate in full, and add it to its stack. The last stack is one node."""
    graph, ranked, stacks = search.graph, search.ranked, search.stacks
    option, match = ranked.options[candidate.option], search.grammar.matches[candidate.match]
    before, after = stacks.hypotheses[candidate.hypothesis], stacks.hypotheses[graph.used.nodes]
    after.option, after.future = candidate.option, candidate.future
    _cover(before, after, match.start - offset, match.length)
    edge = draft_edge(graph, option.rule, candidate.match, candidate.hypothesis, NONE)
    edge.jump, edge.orientation = abs(after.start - before.end), candidate.orientation
    score = option.score - ranked.distortion_weight * edge.jump
    score += ranked.forward[before.option, candidate.orientation]
    score += ranked.backward[candidate.option, candidate.orientation]
    key = _recombination_key(search, after, option)
    for model in range(len(search.lm.start)):
        logp, state = _follow(search, model, stacks.states[candidate.hypothesis, model], option)
        if last:
            logp += recall(search.lm, state, BOUNDARY)[0]
        stacks.states[graph.used.nodes, model], graph.logps[graph.used.edges, model] = state, logp
        score += ranked.lm_weights[model] * logp
        key = mix(key, state)
    edge.score = score
    head = node_for(stacks.recombiner, graph, first_node, GOAL_KEY if last else key)
    attach(graph, head, graph.nodes[candidate.hypothesis].score + edge.score)


@inline
def _cover(before: Record, after: Record, start: int, length: int) -> None:
    """Give `after` the coverage of `before` and one more span. Its window moves to the new gap."""
    after.start, after.end = start, start + length
    coverage = before.coverage | ((1 << length) - 1) << (start - before.gap)
    done = trailing_zeros(~coverage)
    after.coverage, after.gap = coverage >> done, before.gap + done


@inline
def _recombination_key(search: Search, hypothesis: Record, option: Record) -> int:
    """All that later scores depend on, besides the language models' states.

    Where the last phrase starts matters only if the next can swap with it.
    """
    swappable = hypothesis.start if hypothesis.coverage and option.signature else 0
    key = mix(hypothesis.coverage, hypothesis.gap << 40 | hypothesis.end << 20 | swappable)
    return mix(key, option.signature if search.beam.recombine else search.graph.used.edges)


@inline
def _follow(search: Search, model: int, state: int, option: Record) -> tuple[float, int]:
    """Score a phrase after `state`. Once the context stops mattering, the rest is known."""
    logp = search.ranked.lm_estimates[option.rule, model]
    for index in range(option.start, option.end):
        if not longer_than(search.lm, model, state, index - option.start):
            return logp, search.ranked.scored[option.end - 1, model].state
        word = search.ranked.scored[index, model]
        in_context, state, _ = recall(search.lm, state, word.symbol)
        logp += in_context - word.logp
    return logp, state
