"""Tokenized text as arrays of integers."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np

from systems.arrays import Ints, Longs, between, load_array, offsets_of

BOUNDARY = 0
"""Stands before, between and after the sentences of a corpus."""
UNKNOWN = 1
RESERVED = (" boundary", " unknown")
"""Their entries in a vocabulary. No token holds a space, so `<s>` is a word like any other."""


def split_tokens(line: str) -> list[str]:
    """The tokens of a line that another tool has tokenized: only spaces and tabs part them."""
    return list(filter(None, line.replace("\t", " ").split(" ")))


def numbering(vocabulary: Sequence[str] = RESERVED) -> defaultdict[str, int]:
    """The ids of words. A new word gets the next id when it is first looked up."""
    return defaultdict(count(len(vocabulary)).__next__, zip(vocabulary, count()))


def save_vocabulary(vocabulary: Sequence[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "vocabulary.txt").write_bytes("\n".join(vocabulary).encode())


def load_vocabulary(folder: Path) -> list[str]:
    return (folder / "vocabulary.txt").read_bytes().decode().split("\n")


@dataclass(frozen=True)
class Corpus:
    """Sentence `n` is `words[starts[n] : starts[n + 1] - 1]`."""

    words: Ints
    starts: Longs
    vocabulary: list[str]

    @classmethod
    def from_sentences(
        cls, sentences: Iterable[Iterable[str]], vocabulary: Sequence[str] = RESERVED
    ) -> Self:
        """The words of `vocabulary` keep their ids, and new ones follow them."""
        ids = numbering(vocabulary)
        words = array("i", [BOUNDARY])
        for sentence in sentences:
            words.extend(map(ids.__getitem__, sentence))
            words.append(BOUNDARY)
        return cls.from_words(np.frombuffer(words, np.int32), list(ids))

    @classmethod
    def from_words(cls, words: Ints, vocabulary: list[str]) -> Self:
        return cls(words, np.flatnonzero(words == BOUNDARY) + 1, vocabulary)

    @classmethod
    def load(cls, folder: Path) -> Self:
        words, starts = load_array(folder / "words.npy"), load_array(folder / "starts.npy")
        return cls(words, starts, load_vocabulary(folder))

    def save(self, folder: Path) -> None:
        save_vocabulary(self.vocabulary, folder)
        np.save(folder / "words.npy", self.words)
        np.save(folder / "starts.npy", self.starts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts[:-1], self.starts[1:], strict=True):
            yield [self.vocabulary[word] for word in self.words[start : end - 1].tolist()]

    @property
    def lengths(self) -> Longs:
        return np.diff(self.starts) - 1

    def respell(self, spell: Callable[[str], Iterable[str]]) -> tuple[Self, Ints]:
        """The corpus with each word replaced by its pieces, and the position each came from."""
        ids = numbering()
        spellings = [[BOUNDARY], [UNKNOWN]]
        spellings += [[ids[piece] for piece in spell(word)] for word in self.vocabulary[2:]]
        offsets = offsets_of(map(len, spellings))
        pieces = np.array([piece for spelling in spellings for piece in spelling], np.int32)
        starts, ends = offsets[self.words], offsets[self.words + 1]
        origins = np.repeat(np.arange(len(self.words), dtype=np.int32), ends - starts)
        return self.from_words(pieces[between(starts, ends)], list(ids)), origins
