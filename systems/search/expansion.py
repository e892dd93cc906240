"""The phrase decoder's hypotheses, and the candidates that the best of a stack offer.

A *hole* is a run of words that a hypothesis has not translated. Its future cost is the sum of its
holes', so a phrase changes only the term of the hole that it is cut from. Functions that return a
flag return False when there is no room for a candidate.
"""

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
    """The decoder's memory."""

    hypotheses: Records
    """One for each node of the hypergraph."""
    states: Ints
    """For each hypothesis, the state of each language model."""
    candidates: Records
    """This and the next three have a row for each stack that can have candidates: see `row_of`."""
    heaps: Longs
    waiting: Longs
    """How many candidates there are."""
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


class _Opening(NamedTuple):
    """A word at which the next phrase of a hypothesis may start."""

    node: int
    covered: int
    start: int
    hole_end: int
    future: float
    """The future cost, but for the words from `start` to `hole_end`."""


@inline
def row_of(stacks: Stacks, stack: int) -> int:
    """The stacks take turns at the rows, whose number is a power of two."""
    return stack & (len(stacks.heaps) - 1)


@leaf
def expand_stack(search: Search, first_node: int, covered: int, offset: int, words: int) -> bool:
    """Let the best hypotheses of a finished stack offer their candidates."""
    heap = search.stacks.recombiner.slots  # free until the next stack is filled
    size = search.graph.used.nodes - first_node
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
    """The score that a hypothesis is likely to end with."""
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
    """Walk the holes of a hypothesis, for the starts that are within the distortion limit."""
    hypothesis, costs = search.stacks.hypotheses[node], search.stacks.future
    gap, limit = hypothesis.gap, search.beam.distortion_limit
    hole_start = hole_end = gap
    for start in range(gap, min(gap + max(limit, 1), words)):
        ahead = hypothesis.coverage >> (start - gap)
        if ahead & 1:
            hole_start = start + 1
            continue
        if start >= hole_end:
            hole_end = start + trailing_zeros(ahead) if ahead else words
        if abs(start - hypothesis.end) <= limit:
            future = hypothesis.future - cost_of(costs, hole_start, hole_end, words)
            future += cost_of(costs, hole_start, start, words)
            opening = _Opening(node, covered, start, hole_end, future)
            if not _offer_phrases(search, opening, offset, words):
                return False
    return True


@inline
def _offer_phrases(search: Search, opening: _Opening, offset: int, words: int) -> bool:
    """The phrases from an opening, after which a jump back to the first gap is within the limit."""
    node, start, ranked, cells = opening.node, opening.start, search.ranked, search.grammar.cells
    hypothesis = search.stacks.hypotheses[node]
    gap, jump = hypothesis.gap, abs(start - hypothesis.end)
    farthest = words if start == gap else gap + search.beam.distortion_limit
    for end in range(start + 1, min(opening.hole_end, start + cells.shape[1] - 1, farthest) + 1):
        first, last = cells[offset + start, end - start - 1], cells[offset + start, end - start]
        if first == last:
            continue
        orientation, stack = _orientation(hypothesis, start, end), opening.covered + end - start
        future = opening.future + cost_of(search.stacks.future, end, opening.hole_end, words)
        base = search.graph.nodes[node].score - ranked.distortion_weight * jump
        base += ranked.forward[hypothesis.option, orientation] + future
        base += _debt(search, gap, end) if start > gap else 0.0
        for match in range(first, last):
            if not _offer(search, stack, node, match, orientation, base, future):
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
    """How a span lies to the last phrase. `between` has a bit for each word that parts them."""
    rightward = start >= hypothesis.end
    low, high = (hypothesis.end, start) if rightward else (end, hypothesis.start)
    between = (1 << (high - hypothesis.gap)) - (1 << max(low - hypothesis.gap, 0))
    return orientation_of(rightward, low == high, hypothesis.coverage & between == between)


@inline
def _offer(
    search: Search, stack: int, node: int, match: int, orientation: int, base: float, future: float
) -> bool:
    """Queue a match with its best option, unless that is already outside the stack's margin."""
    stacks, ranked, row = search.stacks, search.ranked, row_of(search.stacks, stack)
    option = ranked.first[search.grammar.matches[match].pattern]
    priority = base + ranked.options[option].estimate + ranked.backward[option, orientation]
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
