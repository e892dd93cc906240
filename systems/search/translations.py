"""Reading derivations out of a hypergraph: their words, their features and their rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Floats, Ints, Longs, Record, Records, offsets_of, record
from systems.corpus import BOUNDARY
from systems.rules.grammar import FIRST_GAP, NO_LINK, REORDERING_COLUMNS, Grammar
from systems.rules.matching import position_of
from systems.rules.orientation import BACKWARD, FORWARD
from systems.search.hypergraph import NONE, Hypergraph
from systems.search.kbest import best_derivations

APPLICATION = record(rule="i4", match="i4", depth="i4")
"""A rule in a derivation. A glue rule has no match, and adds no depth."""
_VISIT = record(derivation="i4", symbol="i4", depth="i4")
"""A derivation on the walk's stack, and the symbol of its rule that comes next."""
_PREFIX = -1
"""Before its first symbol, a phrase has the translation that it follows."""


class Translations(NamedTuple):
    """Translations of consecutive sentences, each sentence's best first."""

    sentence: Ints
    scores: Doubles
    features: Floats
    """Those of the rules, one for each language model, distortion, and the reordering columns."""
    offsets: Longs
    words: Ints
    links: Ints
    """For each word, the position in the source corpus that it translates, or `NO_LINK`."""
    rule_offsets: Longs
    rules: Records
    """In target order, parents before their children."""

    def words_of(self, index: int) -> slice:
        return slice(self.offsets[index], self.offsets[index + 1])

    def rules_of(self, index: int) -> Records:
        return self.rules[self.rule_offsets[index] : self.rule_offsets[index + 1]]

    @property
    def best(self) -> Longs:
        """The index of each sentence's first translation."""
        return np.flatnonzero(np.diff(self.sentence, prepend=-1))


def read_translations(grammar: Grammar, graph: Hypergraph, k: int, first: int) -> Translations:
    """The `k` best of each goal, whose sentences are numbered from `first`."""
    derivations, best = best_derivations(graph, grammar.rules.offsets, grammar.rules.words, k)
    roots = best[best != NONE]
    chosen = derivations[roots]
    offsets, rule_offsets = offsets_of(chosen["words"]), offsets_of(chosen["edges"])
    columns = grammar.rules.features.shape[1] + graph.logps.shape[1] + 1 + REORDERING_COLUMNS
    translations = Translations(
        (np.nonzero(best != NONE)[0] + first).astype(np.int32),
        chosen["score"].copy(),
        np.zeros((len(roots), columns), np.float32),
        offsets,
        np.empty(offsets[-1], np.int32),
        np.empty(offsets[-1], np.int32),
        rule_offsets,
        np.empty(rule_offsets[-1], APPLICATION),
    )
    _read(grammar, graph, derivations, roots, translations, np.empty(chosen["edges"].max(), _VISIT))
    return translations


def join_translations(parts: Sequence[Translations]) -> Translations:
    def joined(name: str) -> np.ndarray:
        columns = [getattr(part, name) for part in parts]
        if name.endswith("offsets"):
            return offsets_of(np.concatenate([np.diff(column) for column in columns]))
        return np.concatenate(columns)

    return Translations(*map(joined, Translations._fields))


@kernel
def _read(
    grammar: Grammar,
    graph: Hypergraph,
    derivations: Records,
    roots: Ints,
    out: Translations,
    visits: Records,
) -> None:
    """Walk each derivation in target order."""
    rules = grammar.rules
    for index, root in enumerate(roots):
        written, applied = out.offsets[index], out.rule_offsets[index]
        height = _enter(visits, 0, root, 0)
        while height:
            visit = visits[height - 1]
            derivation = derivations[visit.derivation]
            edge, symbol = graph.edges[derivation.edge], visit.symbol
            visit.symbol += 1
            if symbol == _PREFIX:
                if edge.orientation != NONE:
                    height = _enter(visits, height, derivation.tail1, visit.depth)
                continue
            if symbol == 0:
                rule = out.rules[applied]
                rule.rule, rule.match, rule.depth = edge.rule, edge.match, visit.depth
                applied += 1
                _add_features(grammar, graph, derivations, derivation, out.features[index])
            position = rules.offsets[edge.rule] + symbol
            if position == rules.offsets[edge.rule + 1]:
                height -= 1
            elif rules.words[position] < 0:
                tail = derivation.tail1 if rules.words[position] == FIRST_GAP else derivation.tail2
                height = _enter(visits, height, tail, visit.depth + (edge.match != NONE))
            elif rules.words[position] != BOUNDARY:
                link = rules.links[position]
                linked = position_of(grammar.matches[edge.match], link)
                out.words[written] = rules.words[position]
                out.links[written] = NO_LINK if link == NO_LINK else linked
                written += 1


@inline
def _enter(visits: Records, height: int, derivation: int, depth: int) -> int:
    visit = visits[height]
    visit.derivation, visit.symbol, visit.depth = derivation, _PREFIX, depth
    return height + 1


@leaf
def _add_features(
    grammar: Grammar, graph: Hypergraph, derivations: Records, derivation: Record, total: Floats
) -> None:
    edge, rules = graph.edges[derivation.edge], grammar.rules
    own, models = rules.features.shape[1], graph.logps.shape[1]
    for column in range(own):
        total[column] += rules.features[edge.rule, column]
    for model in range(models):
        total[own + model] += graph.logps[derivation.edge, model]
    if edge.orientation != NONE:
        total[own + models] -= edge.jump
        before = graph.edges[derivations[derivation.tail1].edge].rule
        for model in range(2):
            backward, forward = BACKWARD[edge.orientation, model], FORWARD[edge.orientation, model]
            total[own + models + 1 + backward] += rules.reordering[edge.rule, backward]
            total[own + models + 1 + forward] += rules.reordering[before, forward]
