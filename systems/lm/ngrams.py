"""A back-off language model as a trie in flat arrays."""

from typing import NamedTuple

import numpy as np

from metrics.jit import kernel
from systems.arrays import Floats, Ints, Longs

ROOT = 0
"""The empty n-gram."""


class NGrams(NamedTuple):
    """The n-grams are numbered by order, then context, then word. Every word has a unigram.

    `BOUNDARY` is `<s>` at the start of an n-gram and `</s>` at its end, so its unigram has the
    probability of the one and the back-off weight of the other. The model holds the context and the
    suffix of each n-gram too. Logarithms are natural.
    """

    first: Longs
    """The first n-gram of each order from 0, and the number of all n-grams."""
    word: Ints
    context: Ints
    """The n-gram without its last word."""
    suffix: Ints
    """The n-gram without its first word."""
    logp: Floats
    backoff: Floats

    @property
    def order(self) -> int:
        return len(self.first) - 2

    def of_order(self, order: int) -> slice:
        return slice(self.first[order], self.first[order + 1])


def find_suffixes(ngrams: NGrams) -> None:
    """Fill in `suffix`, which holds zeros."""
    children = np.zeros(len(ngrams.word) + 1, np.int32)
    _find_suffixes(ngrams.word, ngrams.context, children, ngrams.suffix)


@kernel
def _find_suffixes(word: Ints, context: Ints, children: Ints, suffix: Ints) -> None:
    """The suffix of an n-gram is a child of the suffix of its context."""
    children[ROOT] = 1
    for ngram in range(1, len(word)):
        children[context[ngram] + 1] += 1
    for ngram in range(len(word)):
        children[ngram + 1] += children[ngram]
    for ngram in range(children[ROOT + 1], len(word)):
        parent = suffix[context[ngram]]
        low, size = children[parent], children[parent + 1] - children[parent]
        if parent == ROOT:
            low, size = low + word[ngram], 1
        while size > 1:
            half = size // 2
            low += half if word[low + half] <= word[ngram] else 0
            size -= half
        suffix[ngram] = low
