"""Completing a grammar with the rules that are not learnt: options, unknown words and glue."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from systems.arrays import Records
from systems.corpus import BOUNDARY, Corpus
from systems.rules.features import feature_row
from systems.rules.grammar import (
    FIRST_GAP,
    MAX_SPAN,
    NO_LINK,
    SECOND_GAP,
    Grammar,
    Rule,
    Rules,
    join_rules,
    pack_rules,
    without_edges,
)
from systems.rules.matching import assemble, spans_as_skeletons, untranslated
from systems.rules.reordering import usual_orientations
from systems.text.source import Source


def complete_grammar(
    learnt: Rules,
    skeletons: Records,
    text: Corpus,
    sources: Sequence[Source],
    target_ids: defaultdict[str, int],
    span: int,
) -> Grammar:
    """A grammar that translates every sentence. Words new to `target_ids` are added to it."""
    columns = learnt.features.shape[1], learnt.reordering.shape[1]
    orientations = usual_orientations()[: columns[1]]

    def rule(words: Sequence[int], link: int = NO_LINK, **features: float) -> Rule:
        return Rule(words, [link] * len(words), feature_row(**features), orientations)

    def phrase(words: Sequence[str], feature: str) -> Rule:
        ids = [target_ids[word] for word in words]
        return rule(ids, 0, rule_count=1, word_count=len(ids), **{feature: 1})

    by_span: defaultdict[tuple[int, int], list[Rule]] = defaultdict(list)
    for source, offset in zip(sources, text.starts.tolist(), strict=False):
        for start, end, words, origin in source.options:
            if end - start <= MAX_SPAN:
                by_span[offset + start, end - start].append(phrase(words, f"{origin}_option"))
    fallbacks = [()] + [words for source in sources for words in (*source.fallbacks, ())]
    for position in untranslated(learnt, skeletons, text).tolist():
        by_span[position, 1].append(phrase(fallbacks[position], "unknown"))
    begin = rule([])._replace(reordering=np.zeros_like(orientations))
    glue = [[begin], [rule([FIRST_GAP, SECOND_GAP], glue=1)], [rule([FIRST_GAP, BOUNDARY])]]

    given = pack_rules(without_edges([*by_span.values(), *glue]), *columns)
    starts, lengths = np.array(list(by_span), np.int64).reshape(-1, 2).T
    skeletons = np.append(skeletons, spans_as_skeletons(learnt, starts, lengths))
    return assemble(join_rules([learnt, given]), skeletons, text, span)
