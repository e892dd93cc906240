"""For kernels: the places where each word of a sentence occurs, as linked lists."""

import numpy as np

from metrics.jit import leaf
from metrics.references import Pairs
from metrics.sentences import Words

NOWHERE = -1


def empty_index(pairs: Pairs) -> Words:
    """The first place of every word of `pairs`, before any sentence is linked."""
    return np.full(pairs.vocabulary_size, NOWHERE, np.int32)


@leaf
def link(sentence: Words, first: Words, following: Words) -> None:
    """Make `first[word]` a word's first place, and `following[place]` the same word's next."""
    for place in range(len(sentence) - 1, -1, -1):
        following[place] = first[sentence[place]]
        first[sentence[place]] = place


@leaf
def unlink(sentence: Words, first: Words) -> None:
    """Leave `first` empty again for the next sentence."""
    for word in sentence:
        first[word] = NOWHERE
