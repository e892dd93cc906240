"""Language models as one automaton: state in, word, state out.

A state is an n-gram that a later word's probability can depend on. Several models share the one
table, each with its own range of states, so that a decoder takes any number of them.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Floats, Ints, Longs, Records, blank_arrays, offsets_of, record
from systems.corpus import BOUNDARY
from systems.lm.ngrams import ROOT, NGrams
from systems.table import EMPTY, SLOT, find, home, pair, slots_for
from systems.threads import batches

_RECENT = 1 << 13
_STRETCH = 1 << 25
"""A large table is filled so many slots at a time, so that each page is written to disk once."""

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


def compile_models(models: Sequence[NGrams], folder: Path | None = None) -> Automaton:
    """With a `folder`, the automaton is built in its files."""
    bases = offsets_of(len(model.word) for model in models)
    depths = np.arange(max(model.order for model in models) + 2)
    lm = blank_arrays(
        Automaton,
        folder,
        table=((slots_for(int(bases[-1])),), SLOT),
        states=((int(bases[-1]),), STATE),
        first=((len(models), len(depths)), np.int64),
        start=((len(models),), np.int32),
        history=((len(models),), np.int32),
        recent=((0,), SLOT),
    )
    state_after = np.empty(bases[-1], np.int32)
    for number, (model, base) in enumerate(zip(models, bases, strict=False)):
        _add_states(lm.states, model, base, state_after)
        lm.first[number] = base + model.first.take(depths, mode="clip")
        lm.start[number] = state_after[lm.first[number, 1] + BOUNDARY]
        lm.history[number] = model.order - 1
    for low, high in batches(len(lm.table), _STRETCH):
        for model, base in zip(models, bases, strict=False):
            _add_transitions(lm.table, model, base, state_after, low, high)
    return lm


@kernel
def _add_states(states: Records, model: NGrams, base: int, state_after: Ints) -> None:
    """An n-gram leads to its longest suffix that is a context or has a back-off weight."""
    is_context = np.zeros(len(model.word), np.bool_)
    for context in model.context:
        is_context[context] = True
    state_after[base + ROOT] = base
    for ngram in range(1, len(model.word)):
        shorter = state_after[base + model.suffix[ngram]]
        is_state = ngram < model.first[-2] and (is_context[ngram] or model.backoff[ngram] != 0)
        state_after[base + ngram] = base + ngram if is_state else shorter
        states[base + ngram].backoff = model.backoff[ngram]
        states[base + ngram].suffix = shorter


@kernel
def _add_transitions(
    table: Records, model: NGrams, base: int, state_after: Ints, low: int, high: int
) -> None:
    """Those whose home is in one stretch of the table."""
    for ngram in range(1, len(model.word)):
        key = pair(base + model.context[ngram], model.word[ngram])
        if low <= home(table, key) < high:
            slot = table[find(table, key)]
            slot.key, slot.value, slot.weight = key, state_after[base + ngram], model.logp[ngram]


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
