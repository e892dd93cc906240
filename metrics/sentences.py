"""Sentences as flat arrays of word ids."""

from array import array
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Words = NDArray[np.int32]
Numbers = NDArray[np.number[Any] | np.bool_]


class Sentences(NamedTuple):
    """Sentence `i` is `words[offsets[i]:offsets[i + 1]]`. Ids are not negative."""

    words: Words
    offsets: Integers

    @staticmethod
    def of(sentences: Iterable[Sequence[int]]) -> "Sentences":
        words, offsets = array("i"), [0]
        for sentence in sentences:
            words.extend(sentence)
            offsets.append(len(words))
        return Sentences(np.array(words, np.int32), np.array(offsets, np.int64))

    def lengths(self) -> Integers:
        return np.diff(self.offsets)

    def owners(self) -> Integers:
        """The sentence that each word belongs to."""
        return owners_of(self.lengths())

    def take(self, chosen: Integers) -> "Sentences":
        starts = self.offsets[chosen]
        lengths = self.offsets[chosen + 1] - starts
        return Sentences(self.words[ranges(starts, lengths)], offsets_of(lengths))

    def spell(self, sentence: int, vocabulary: Sequence[str]) -> list[str]:
        words = self.words[self.offsets[sentence] : self.offsets[sentence + 1]]
        return [vocabulary[word] for word in words.tolist()]


class Vocabulary(dict[str, int]):
    """Numbers tokens in the order in which they are first seen."""

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self._lock = Lock()

    def __missing__(self, token: str) -> int:
        self[token] = len(self.tokens)
        self.tokens.append(token)
        return self[token]

    def encode(self, tokens: Iterable[str]) -> list[int]:
        with self._lock:
            return list(map(self.__getitem__, tokens))


def offsets_of(lengths: Numbers | Iterable[int]) -> Integers:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    sizes = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def owners_of(lengths: Integers) -> Integers:
    """The run that each element belongs to, for runs of these lengths laid end to end."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """The ranges from each start, laid end to end."""
    offsets = offsets_of(lengths)
    elements: Integers = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return elements
