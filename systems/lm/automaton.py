"""Language models as one automaton: state in, word, state out.

A state is an n-gram that a later word's probability can depend on. Several models share the one
table, each with its own range of states, so that a decoder takes any number of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Flags, Floats, Ints, Longs, Records, offsets_of, record
from systems.corpus import BOUNDARY
from systems.lm.ngrams import ROOT, NGrams
from systems.table import EMPTY, SLOT, find, home, new_table, pair

_RECENT = 1 << 13

STATE = record(backoff="f4", suffix="i4")
SCORED_WORD = record(symbol="i4", logp="f4", state="i4")
"""A word of a phrase: its probability and the state after it, given the phrase's earlier words."""


class Automaton(NamedTuple):
    table: Records
    """From (state, word) to the next state as `value` and the natural logarithm as `weight`."""
    states: Records
    first: Longs
    """`first[model, n]` is the model's first state of at least n words. The empty state has 0."""
    start: Ints
    """Each model's state after `<s>`."""
    history: Ints
    """How many words each model looks back."""
    recent: Records
    """Answers given lately, each over whatever shared its slot. See `with_memory`."""


def compile_models(models: Sequence[NGrams]) -> Automaton:
    bases = offsets_of(len(model.word) for model in models)
    depths = np.arange(max(model.order for model in models) + 2)
    automaton = Automaton(
        new_table(int(bases[-1])),
        np.zeros(bases[-1], STATE),
        np.array([model.first.take(depths, mode="clip") for model in models]) + bases[:-1, None],
        np.zeros(len(models), np.int32),
        np.array([model.order - 1 for model in models], np.int32),
        np.zeros(0, SLOT),
    )
    for number, model in enumerate(models):
        is_state = model.backoff != 0
        is_state[model.context] = True
        is_state[model.of_order(model.order)] = False
        automaton.start[number] = _add_model(automaton, model, bases[number], is_state)
    return automaton


@kernel
def _add_model(automaton: Automaton, model: NGrams, base: int, is_state: Flags) -> int:
    state_after = np.empty(len(model.word), np.int32)
    state_after[ROOT] = base
    for ngram in range(1, len(model.word)):
        shorter = state_after[model.suffix[ngram]]
        state_after[ngram] = base + ngram if is_state[ngram] else shorter
        automaton.states[base + ngram].backoff = model.backoff[ngram]
        automaton.states[base + ngram].suffix = shorter
    for ngram in range(1, len(model.word)):
        key = pair(base + model.context[ngram], model.word[ngram])
        slot = automaton.table[find(automaton.table, key)]
        slot.key, slot.value, slot.weight = key, state_after[ngram], model.logp[ngram]
    return int(state_after[model.first[1] + BOUNDARY])


@leaf
def advance(lm: Automaton, state: int, symbol: int) -> tuple[float, int, bool]:
    """log p(symbol | state), the next state, and whether the n-gram was found without backing off.

    The symbol must be in the model's vocabulary, as `UNKNOWN` is.
    """
    logp, direct = np.float32(0), True
    while True:
        slot = lm.table[find(lm.table, pair(state, symbol))]
        if slot.key != EMPTY:
            return logp + slot.weight, slot.value, direct
        logp += lm.states[state].backoff
        state, direct = lm.states[state].suffix, False


def with_memory(lm: Automaton) -> Automaton:
    """The automaton for one thread to `recall` from."""
    return lm._replace(recent=np.zeros(_RECENT * len(lm.start), SLOT))


@inline
def recall(lm: Automaton, state: int, symbol: int) -> tuple[float, int, bool]:
    """`advance`, for a search: it asks the same again and again, and backing off is slow."""
    key = pair(state, symbol)
    slot = lm.recent[home(lm.recent, key)]
    if slot.key != key:
        slot.weight, after, direct = advance(lm, state, symbol)
        slot.key, slot.value = key, after if direct else ~after
    return slot.weight, max(slot.value, ~slot.value), slot.value >= 0


@inline
def longer_than(lm: Automaton, model: int, state: int, words: int) -> bool:
    """Whether `state` reaches back beyond the last so many words."""
    return bool(state >= lm.first[model, words + 1])


@kernel
def score_phrases(
    lm: Automaton, model: int, symbols: Ints, offsets: Longs, scored: Records, totals: Floats
) -> None:
    """Score each phrase without context, into the model's column of `scored` and `totals`.

    A negative symbol is a gap, which ends the context.
    """
    for phrase in range(len(offsets) - 1):
        state = lm.first[model, 0]
        for index in range(offsets[phrase], offsets[phrase + 1]):
            logp = 0.0
            if symbols[index] < 0:
                state = lm.first[model, 0]
            else:
                logp, state, _ = advance(lm, state, symbols[index])
            word = scored[index, model]
            word.symbol, word.logp, word.state = symbols[index], logp, state
            totals[phrase, model] += logp


def score_text(lm: Automaton, symbols: Ints) -> Doubles:
    """The first model's log probability of each word and each `</s>` of a corpus's `words`."""
    scored, total = np.zeros((len(symbols), 1), SCORED_WORD), np.zeros((1, 1), np.float32)
    score_phrases(lm, 0, symbols, np.array([0, len(symbols)]), scored, total)
    return scored["logp"][1:, 0].astype(np.float64)
