"""Letting a phrase bring along a target word that translates nothing, such as "the" or "of"."""

from math import ceil

import numpy as np

from systems.arrays import Floats, Ints, offsets_of
from systems.corpus import RESERVED
from systems.rules.features import RULE_FEATURES
from systems.rules.grammar import NO_LINK, Rules, select_rules
from systems.rules.index import UNALIGNED, Side
from systems.text.source import PLACEHOLDERS
from systems.threads import batches

_BLOCK, _MOST_BLOCKS = 250_000, 120
"""The corpus is read in blocks of words. Of a large one, evenly spaced blocks are enough."""


def spontaneous_words(target: Side, number: int) -> tuple[Ints, Floats]:
    """The words that are most often unaligned, and the log of how often, per word of the corpus."""
    blocks = batches(len(target.words), _BLOCK)
    counts, read = np.zeros(len(target.first) - 1), 0
    for start, end in blocks[:: ceil(len(blocks) / _MOST_BLOCKS)]:
        unaligned = (target.tokens[start:end]["high"] == UNALIGNED).mean(axis=1)
        counts += np.bincount(target.words[start:end], unaligned, len(counts))
        read += end - start
    counts[: len(RESERVED) + len(PLACEHOLDERS)] = 0
    words = np.argsort(-counts, kind="stable")[: min(number, np.count_nonzero(counts))]
    return words.astype(np.int32), np.log(counts[words] / read).astype(np.float32)


def with_insertions(rules: Rules, words: Ints, logps: Floats) -> Rules:
    """Each rule, and beside it a copy that ends in each of `words`."""
    variants = len(words) + 1
    copies = select_rules(
        rules, np.arange(len(rules.features)).repeat(variants), rules.first * variants
    )
    variant = np.arange(len(copies.features)) % variants
    extended, ends = variant > 0, copies.offsets[1:]
    copies.features[extended, RULE_FEATURES.index("insertion")] = logps[variant[extended] - 1]
    copies.features[extended, RULE_FEATURES.index("word_count")] += 1
    return copies._replace(
        offsets=offsets_of(np.diff(copies.offsets) + extended),
        words=np.insert(copies.words, ends[extended], words[variant[extended] - 1]),
        links=np.insert(copies.links, ends[extended], NO_LINK),
    )
