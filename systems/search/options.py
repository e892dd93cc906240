"""Scoring and ranking the rules of each pattern before the search, for one set of weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Floats, Ints, Longs, Records, offsets_of, record
from systems.heap import drop_top, entry, heapify, item_of
from systems.lm.automaton import SCORED_WORD, Automaton, score_phrases
from systems.rules.grammar import EDGES, REORDERING_COLUMNS, Rules
from systems.rules.orientation import BACKWARD, FORWARD, ORIENTATIONS
from systems.table import mix

OPTION = record(
    rule="i4", start="i4", end="i4", score="f4", estimate="f4", ahead="f4", signature="i4"
)
"""`start` and `end` bound its words. `score` is that of the rule's own features, and `estimate`
adds what the language models are likely to say and `ahead`, the best that the next phrase's
orientation can score. Options of equal `signature` score each such orientation alike."""
BEGIN, GLUE, END = range(3)
"""The glue rules, which are a grammar's last three skeletons."""


class Weights(NamedTuple):
    """The parts of a weight vector, in the order of a translation's features."""

    rule: Floats
    lm: Floats
    distortion: float
    reordering: Floats

    @classmethod
    def split(cls, weights: Doubles, models: int) -> "Weights":
        vector = weights.astype(np.float32)
        rule = len(vector) - models - 1 - REORDERING_COLUMNS
        return cls(
            vector[:rule],
            vector[rule : rule + models],
            float(vector[rule + models]),
            vector[rule + models + 1 :],
        )


class ScoredWords(NamedTuple):
    """What the language models say of the rules on their own. It does not depend on weights."""

    words: Records
    """A row for each word of the rules, and a column for each model."""
    totals: Floats
    """A row for each rule."""


class Options(NamedTuple):
    first: Longs
    """Each pattern's best option. Its others follow in order."""
    options: Records
    backward: Floats
    """For each option, the score of each orientation to the phrase before."""
    forward: Floats
    """The same for the next phrase's orientation to it."""
    scored: Records
    lm_estimates: Floats
    """These two are the `ScoredWords`."""
    lm_weights: Floats
    distortion_weight: float


def score_words(rules: Rules, lm: Automaton, symbols: Sequence[Ints]) -> ScoredWords:
    """`symbols` has `rules.words` in the ids of each model."""
    scored = ScoredWords(
        np.empty((len(rules.words), len(symbols)), SCORED_WORD),
        np.zeros((len(rules.features), len(symbols)), np.float32),
    )
    for model, words in enumerate(symbols):
        score_phrases(lm, model, words, rules.offsets, scored.words, scored.totals)
    return scored


def rank_options(rules: Rules, scored: ScoredWords, weights: Weights, limit: int) -> Options:
    """The best `limit` rules of each pattern."""
    sizes = np.diff(rules.first)
    first = offsets_of(np.minimum(sizes, limit))
    orientations = (first[-1], ORIENTATIONS if rules.reordering.shape[1] else 0)
    ranked = Options(
        first,
        np.empty(first[-1], OPTION),
        np.zeros(orientations, np.float32),
        np.zeros(orientations, np.float32),
        scored.words,
        scored.totals,
        weights.lm,
        weights.distortion,
    )
    _rank(rules, weights, ranked, np.empty(sizes.max(), np.int64), *np.empty((2, sizes.max())))
    return ranked


@kernel
def _rank(
    rules: Rules,
    weights: Weights,
    ranked: Options,
    heap: Longs,
    scores: Doubles,
    estimates: Doubles,
) -> None:
    """`heap`, `scores` and `estimates` are room for the rules of one pattern."""
    for pattern in range(len(rules.first) - 1):
        first, size = rules.first[pattern], rules.first[pattern + 1] - rules.first[pattern]
        for item in range(size):
            scores[item] = _dot(rules.features[first + item], weights.rule)
            estimates[item] = scores[item] + _dot(ranked.lm_estimates[first + item], weights.lm)
            heap[item] = entry(estimates[item], item)
        heapify(heap, size)
        for index in range(ranked.first[pattern], ranked.first[pattern + 1]):
            item, option = item_of(heap[0]), ranked.options[index]
            size = drop_top(heap, size)
            option.rule, option.score, option.estimate = first + item, scores[item], estimates[item]
            option.start, option.end = rules.offsets[option.rule], rules.offsets[option.rule + 1]
            option.ahead = option.signature = 0
            if rules.reordering.shape[1]:
                _score_orientations(rules.reordering[option.rule], weights, ranked, index)


@leaf
def _dot(features: Floats, weights: Floats) -> float:
    total = 0.0
    for column in range(len(weights)):
        total += features[column] * weights[column]
    return total


@leaf
def _score_orientations(logps: Floats, weights: Weights, ranked: Options, index: int) -> None:
    option, signature = ranked.options[index], 0
    for orientation in range(ORIENTATIONS):
        for model in range(2):
            backward, forward = BACKWARD[orientation, model], FORWARD[orientation, model]
            ranked.backward[index, orientation] += weights.reordering[backward] * logps[backward]
            ranked.forward[index, orientation] += weights.reordering[forward] * logps[forward]
        signature = mix(signature, int(ranked.forward[index, orientation] * 2.0**24))
    option.signature, option.ahead = signature >> 32, greatest(ranked.forward[index])
    option.estimate += option.ahead


@inline
def glue_pattern(ranked: Options, rule: int) -> int:
    """The pattern whose only option is `BEGIN`, `GLUE` or `END`."""
    return len(ranked.first) - 1 - EDGES * (END + 1 - rule)


@inline
def greatest(scores: Floats) -> float:
    best = scores[0]
    for score in scores:
        best = max(best, score)
    return float(best)
