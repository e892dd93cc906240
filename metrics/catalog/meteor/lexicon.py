"""The stems of words, and which of them are function words."""

import platform
import sys
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.catalog.meteor.parameters import Parameters
from metrics.errors import MetricError
from metrics.references import Batch, References
from metrics.sentences import Integers, Vocabulary


class Lexicon(NamedTuple):
    """By word id: the number of the word's stem, and whether it is a function word."""

    stems: Integers
    is_function: NDArray[np.bool_]


def lexicon_of(batch: Batch, parameters: Parameters) -> Lexicon:
    """A lexicon that covers the words of `batch`."""
    size = batch.pairs.vocabulary_size
    if not parameters.stems:
        return Lexicon(np.arange(size), np.zeros(size, bool))
    if len(batch.references.vocabulary) < size:
        raise MetricError("METEOR needs a vocabulary that spells every word id")
    return batch.references.once(_GrowingLexicon, parameters).covering(size)


def stem(words: Sequence[str]) -> list[str]:
    """By Snowball 2's English stemmer: in C where PyStemmer has a wheel, and else in Python."""
    if platform.machine() == "aarch64" or sys.version_info >= (3, 14):
        from snowballstemmer.english_stemmer import EnglishStemmer

        return list(EnglishStemmer().stemWords(words))
    from Stemmer import Stemmer

    return list(Stemmer("english", 0).stemWords(words))


class _GrowingLexicon:
    """Stems each word once, while hypotheses add to the vocabulary."""

    def __init__(self, references: References, parameters: Parameters):
        self._vocabulary = references.vocabulary
        self._function_words = parameters.function_words
        self._stems = Vocabulary()
        self._lexicon = Lexicon(np.zeros(0, np.int64), np.zeros(0, bool))
        self._lock = Lock()

    def covering(self, size: int) -> Lexicon:
        with self._lock:
            if tokens := self._vocabulary[len(self._lexicon.stems) : size]:
                stems = self._stems.encode(stem(tokens))
                is_function = [token.lower() in self._function_words for token in tokens]
                self._lexicon = Lexicon(
                    np.append(self._lexicon.stems, stems),
                    np.append(self._lexicon.is_function, is_function),
                )
            return self._lexicon
