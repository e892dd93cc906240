"""The phrase decoder's hypotheses, and the candidates that the best of a stack offer."""

from typing import NamedTuple

from metrics.jit import inline, leaf
from systems.arrays import Doubles, Ints, Longs, Record, Records, record
from systems.heap import drop_top, entry, heapify, item_of, priority_of
from systems.lm.automaton import Automaton
from systems.rules.grammar import Grammar
from systems.rules.orientation import orientation_of
from systems.search.beam import Beam, Recombiner
from systems.search.future_cost import FutureCosts, cost_of
from systems.search.hypergraph import Hypergraph
from systems.search.options import Options

RETURN_SHARE = 0.6
"""How much of the reordering cost of going back to a skipped word is counted beforehand."""

HYPOTHESIS = record(coverage="i8", gap="i4", start="i4", end="i4", option="i4", future="f8")
"""`gap` is the first word not translated, and bit n of `coverage` is word `gap + n`. `start`, `end`
and `option` are the last phrase's. Positions count from the start of the sentence."""
CANDIDATE = record(
    future="f8", base="f8", hypothesis="i4", match="i4", option="i4", orientation="i4"
)
"""A hypothesis and a span, with the next option to try. `base` lacks only the option's scores."""


class Stacks(NamedTuple):
    """The decoder's memory. The stacks that can have candidates take turns at the rows."""

    hypotheses: Records
    """One for each node of the hypergraph."""
    states: Ints
    """For each hypothesis, the state of each language model."""
    candidates: Records
    heaps: Longs
    waiting: Longs
    best_waiting: Doubles
    future: FutureCosts
    recombiner: Recombiner


class Search(NamedTuple):
    grammar: Grammar
    ranked: Options
    lm: Automaton
    beam: Beam
    graph: Hypergraph
    stacks: Stacks


@leaf
def expand_stack(search: Search, first_node: int, covered: int, offset: int, words: int) -> bool:
    """Let the best hypotheses of a finished stack offer their candidates."""
    heap = search.stacks.recombiner.slots
    size = search.graph.sizes[0] - first_node
    for item in range(size):
        heap[item] = entry(_outlook(search, first_node + item), item)
    heapify(heap, size)
    floor = priority_of(heap[0]) - search.beam.margin
    for _ in range(min(size, search.beam.size)):
        if priority_of(heap[0]) < floor:
            break
        if not _offer_spans(search, first_node + item_of(heap[0]), covered, offset, words):
            return False
        size = drop_top(heap, size)
    return True


@inline
def _outlook(search: Search, node: int) -> float:
    hypothesis = search.stacks.hypotheses[node]
    ahead = search.ranked.options[hypothesis.option].ahead
    debt = _debt(search, hypothesis.gap, hypothesis.end)
    return float(search.graph.nodes[node].score + hypothesis.future + debt + ahead)


@inline
def _debt(search: Search, gap: int, end: int) -> float:
    """What going back to the first gap will cost (after Moore and Quirk 2007)."""
    if end <= gap or not search.beam.future_cost:
        return 0.0
    distortion = search.ranked.distortion_weight * (end - gap)
    return float(RETURN_SHARE * search.stacks.future.returns[gap] - distortion)


@inline
def _offer_spans(search: Search, node: int, covered: int, offset: int, words: int) -> bool:
    """Spans within the distortion limit, from which a jump back to the first gap is within it."""
    hypothesis, costs = search.stacks.hypotheses[node], search.stacks.future
    gap, limit, cells = hypothesis.gap, search.beam.distortion_limit, search.grammar.cells
    hole_start = hole_end = gap
    for start in range(gap, min(gap + max(limit, 1), words)):
        ahead = hypothesis.coverage >> (start - gap)
        if ahead & 1:
            hole_start = start + 1
            continue
        if start >= hole_end:
            hole_end = start + trailing_zeros(ahead) if ahead else words
        jump = abs(start - hypothesis.end)
        if jump > limit:
            continue
        last_end = min(hole_end, start + cells.shape[1] - 1, words if start == gap else gap + limit)
        future = hypothesis.future - cost_of(costs, hole_start, hole_end, words)
        future += cost_of(costs, hole_start, start, words)
        for end in range(start + 1, last_end + 1):
            matches = cells[offset + start, end - start - 1], cells[offset + start, end - start]
            if matches[0] == matches[1]:
                continue
            orientation = _orientation(hypothesis, start, end)
            rest = future + cost_of(costs, end, hole_end, words)
            base = search.graph.nodes[node].score - search.ranked.distortion_weight * jump
            base += search.ranked.forward[hypothesis.option, orientation] + rest
            base += _debt(search, gap, end) if start > gap else 0.0
            for match in range(matches[0], matches[1]):
                if not _offer(search, covered + end - start, node, match, orientation, base, rest):
                    return False
    return True


@inline
def trailing_zeros(bits: int) -> int:
    count = 0
    while not bits >> count & 1:
        count += 1
    return count


@inline
def _orientation(hypothesis: Record, start: int, end: int) -> int:
    rightward = start >= hypothesis.end
    low, high = (hypothesis.end, start) if rightward else (end, hypothesis.start)
    between = (1 << (high - hypothesis.gap)) - (1 << max(low - hypothesis.gap, 0))
    return orientation_of(rightward, low == high, hypothesis.coverage & between == between)


@inline
def _offer(
    search: Search, stack: int, node: int, match: int, orientation: int, base: float, future: float
) -> bool:
    stacks, row = search.stacks, stack & (len(search.stacks.heaps) - 1)
    option = search.ranked.first[search.grammar.matches[match].pattern]
    priority = (
        base + search.ranked.options[option].estimate + search.ranked.backward[option, orientation]
    )
    if priority < stacks.best_waiting[row] - search.beam.margin:
        return True
    item = stacks.waiting[row]
    if item == stacks.heaps.shape[1]:
        return False
    candidate = stacks.candidates[row, item]
    candidate.hypothesis, candidate.match, candidate.option = node, match, option
    candidate.orientation, candidate.base, candidate.future = orientation, base, future
    stacks.heaps[row, item] = entry(priority, item)
    stacks.waiting[row] += 1
    stacks.best_waiting[row] = max(stacks.best_waiting[row], priority)
    return True
