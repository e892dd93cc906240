"""The tokens of a bilingual language model (Niehues et al. 2011).

Each is a target word together with the source word that it translates, so the model sees source
context across the edges of rules.
"""

import numpy as np

from metrics.jit import kernel
from systems.arrays import Flags, Ints, Longs
from systems.corpus import BOUNDARY, RESERVED, UNKNOWN
from systems.rules.grammar import NO_LINK, Grammar
from systems.rules.index import UNALIGNED, Index
from systems.rules.matching import position_of


def corpus_pairs(index: Index) -> tuple[Ints, Longs]:
    """The target side as tokens under the first alignment, and the sorted key of each token."""
    tokens = index.target.tokens[:, 0]
    linked = np.where(tokens["high"] == UNALIGNED, 0, tokens["low"])
    keys, ids = np.unique(
        _keys(index.target.words, index.source.words[linked]), return_inverse=True
    )
    return np.where(ids == 0, BOUNDARY, ids + len(RESERVED) - 1).astype(np.int32), keys


def rule_pairs(grammar: Grammar, text: Ints, keys: Longs) -> Ints:
    """The token for each word of the rules, which were found in `text`."""
    sources = np.full(len(grammar.rules.words), BOUNDARY, np.int32)
    _linked_words(grammar, text, np.zeros(len(grammar.rules.first), bool), sources)
    wanted = _keys(grammar.rules.words, sources)
    ids = np.searchsorted(keys, wanted)
    known = np.where(keys.take(ids, mode="clip") == wanted, ids + len(RESERVED) - 1, UNKNOWN)
    return np.where(wanted <= 0, grammar.rules.words, known).astype(np.int32)


def _keys(targets: Ints, sources: Ints) -> Longs:
    return targets.astype(np.int64) << 32 | sources


@kernel
def _linked_words(grammar: Grammar, text: Ints, done: Flags, sources: Ints) -> None:
    rules = grammar.rules
    for match in grammar.matches:
        if not done[match.pattern]:
            done[match.pattern] = True
            first, last = rules.first[match.pattern], rules.first[match.pattern + 1]
            for index in range(rules.offsets[first], rules.offsets[last]):
                if rules.links[index] != NO_LINK:
                    sources[index] = text[position_of(match, rules.links[index])]
