"""Word classes by the predictive exchange algorithm (Uszkoreit and Brants 2008).

Each word in turn moves to the class that makes the text likeliest under p(class | previous word) ·
p(word | class).
"""

from math import ceil

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Doubles, Ints, Longs
from systems.corpus import RESERVED, Corpus

_PASSES = 6
_MOST_TOKENS = 20_000_000
"""Classes are learnt from an even sample of a longer text."""
_TABLE = 1 << 12


def word_classes(corpus: Corpus, number: int) -> Ints:
    """Each word's class. The reserved words are classes of their own, with their own ids.

    Words that the sample lacks join the class that has the most different words.
    """
    sample = corpus.sample(ceil(len(corpus.words) / _MOST_TOKENS)).words
    seen = np.bincount(sample, minlength=len(corpus.vocabulary)) > 0
    seen[: len(RESERVED)] = True
    learnt = _cluster((np.cumsum(seen) - 1)[sample], int(seen.sum()), number)
    usual = np.bincount(learnt[len(RESERVED) :], minlength=1).argmax()
    classes = np.full(len(seen), usual, np.int32)
    classes[seen] = learnt
    return classes


def _cluster(words: Longs, size: int, number: int) -> Ints:
    forward, backward = words[1:] * size + words[:-1], words[:-1] * size + words[1:]
    pairs, counts = np.unique(np.append(2 * forward, 2 * backward + 1), return_counts=True)
    word, neighbour = np.divmod(pairs, 2 * size)
    order = np.argsort(-np.bincount(words, minlength=size), kind="stable")
    order = order[order >= len(RESERVED)]
    classes = np.arange(size, dtype=np.int32)
    classes[order] = np.arange(len(order)) % number + len(RESERVED)
    joint = np.zeros((2 * size, number + len(RESERVED)), np.int32)
    np.add.at(joint, (neighbour, classes[word]), counts)
    bounds = np.searchsorted(word, np.arange(size + 1))
    entropies = np.arange(_TABLE) * np.log(np.arange(_TABLE).clip(1))
    totals = joint.sum(axis=0, dtype=np.int64)
    for _ in range(_PASSES):
        _exchange(order, bounds, neighbour, counts, classes, joint, totals, entropies)
    return classes


@kernel
def _exchange(
    order: Longs,
    bounds: Longs,
    neighbour: Longs,
    counts: Longs,
    classes: Ints,
    joint: Ints,
    totals: Longs,
    entropies: Doubles,
) -> None:
    """One pass. `joint[neighbour, class]` counts a class on one side of a word."""
    gains = np.empty(len(totals))
    for word in order:
        pairs, frequency = range(bounds[word], bounds[word + 1]), 0
        for pair in pairs:
            joint[neighbour[pair], classes[word]] -= counts[pair]
            frequency += counts[pair]
        totals[classes[word]] -= frequency
        for group in range(len(totals)):
            gains[group] = -_growth(entropies, totals[group], frequency)
        for pair in pairs:
            for group, count in enumerate(joint[neighbour[pair]]):
                gains[group] += _growth(entropies, count, counts[pair])
        for group in range(len(RESERVED), len(totals)):
            if gains[group] > gains[classes[word]]:
                classes[word] = group
        totals[classes[word]] += frequency
        for pair in pairs:
            joint[neighbour[pair], classes[word]] += counts[pair]


@inline
def _growth(entropies: Doubles, count: int, more: int) -> float:
    """How n log n grows from `count` by `more`."""
    if count + more < len(entropies):
        return float(entropies[np.uint64(count + more)] - entropies[np.uint64(count)])
    return float((count + more) * np.log(count + more) - count * np.log(max(count, 1)))
