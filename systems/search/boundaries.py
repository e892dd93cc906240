"""The language-model state of a chart item, and how a rule joins the states of its tails.

An item's first words are scored before their context is known. It keeps them as long as they form
an n-gram of the model, since only then can a longer n-gram reach them (Heafield et al. 2011).
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline
from systems.arrays import Record, Records, record
from systems.lm.automaton import SCORED_WORD, Automaton, longer_than, recall
from systems.rules.grammar import FIRST_GAP
from systems.search.options import Options
from systems.table import mix

SIDES = record(key="i8", right="i4", count="i2", open="?")
"""`count` first words are kept, and `key` is their hash. An `open` item has no other words."""


class Boundaries(NamedTuple):
    """By node and model."""

    sides: Records
    first_words: Records


def new_boundaries(nodes: int, lm: Automaton) -> Boundaries:
    shape = (nodes, len(lm.start))
    return Boundaries(np.empty(shape, SIDES), np.empty((*shape, lm.history.max()), SCORED_WORD))


@inline
def begin(boundaries: Boundaries, lm: Automaton, node: int, model: int) -> None:
    """Give `node` the state at the start of a sentence."""
    sides = boundaries.sides[node, model]
    sides.key, sides.right, sides.count, sides.open = 0, lm.start[model], 0, False


@inline
def join(
    boundaries: Boundaries,
    lm: Automaton,
    ranked: Options,
    option: Record,
    edge: Record,
    node: int,
    model: int,
) -> float:
    """Give `node` the state of an edge, and return what the edge adds to the log probability."""
    sides = boundaries.sides[node, model]
    sides.key, sides.right, sides.count, sides.open = 0, lm.first[model, 0], 0, True
    logp, run = ranked.lm_estimates[option.rule, model], 0
    for index in range(option.start, option.end):
        word = ranked.scored[index, model]
        if word.symbol >= 0:
            logp += _add_word(boundaries, lm, node, model, word, run)
            run += 1
        else:
            tail = edge.tail1 if word.symbol == FIRST_GAP else edge.tail2
            logp += _add_item(boundaries, lm, node, model, tail)
            run = 0
    return float(logp)


@inline
def _add_word(
    boundaries: Boundaries, lm: Automaton, node: int, model: int, word: Record, known: int
) -> float:
    """Append a word that was scored after `known` words, and return how its score changes."""
    sides = boundaries.sides[node, model]
    if sides.open and sides.count and not longer_than(lm, model, sides.right, sides.count - 1):
        sides.open = False
    if not sides.open and not longer_than(lm, model, sides.right, min(known, lm.history[model])):
        sides.right = word.state
        return np.float32(0)  # type: ignore[return-value]
    logp, sides.right, direct = recall(lm, sides.right, word.symbol)
    sides.open = sides.open and direct and sides.count < lm.history[model]
    if sides.open:
        kept = boundaries.first_words[node, model, sides.count]
        kept.symbol, kept.logp, kept.state = word.symbol, logp, sides.right
        sides.key, sides.count = mix(sides.key, word.symbol), sides.count + 1
    return float(logp - word.logp)


@inline
def _add_item(boundaries: Boundaries, lm: Automaton, node: int, model: int, tail: int) -> float:
    """Append an item, and return how its score changes."""
    sides, item = boundaries.sides[node, model], boundaries.sides[tail, model]
    change = np.float32(0)
    if sides.open and sides.count == 0:
        boundaries.sides[node, model] = item
        for index in range(item.count):
            boundaries.first_words[node, model, index] = boundaries.first_words[tail, model, index]
        return change  # type: ignore[return-value]
    for index in range(item.count):
        word = boundaries.first_words[tail, model, index]
        change += _add_word(boundaries, lm, node, model, word, index)
    if not item.open:
        change += _back_off(lm, model, sides.right, item.count)
        sides.right, sides.open = item.right, False
    return change  # type: ignore[return-value]


@inline
def _back_off(lm: Automaton, model: int, state: int, words: int) -> float:
    """What the word after an item's first `words` pays for the longer contexts that it lacks."""
    logp = np.float32(0)
    while longer_than(lm, model, state, words):
        logp += lm.states[state].backoff
        state = lm.states[state].suffix
    return logp  # type: ignore[return-value]
