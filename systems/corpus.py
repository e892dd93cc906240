"""Tokenized text as arrays of integers."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil
from pathlib import Path
from typing import Self

import numpy as np

from sgm.errors import InputError
from systems.arrays import Ints, Longs, between, load_array, writing_array

BOUNDARY = 0
"""Stands before, between and after the sentences of a corpus."""
UNKNOWN = 1
RESERVED = (" boundary", " unknown")
"""Their entries in a vocabulary. No token holds a space, so `<s>` is a word like any other."""
MOST_PARALLEL_WORDS = 2_000_000_000
"""Links and the index hold positions in 32 bits."""
_PIECE = 1 << 20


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
        return cls.from_words(np.concatenate(list(_numbered(sentences, ids))), list(ids))

    @classmethod
    def from_words(cls, words: Ints, vocabulary: list[str]) -> Self:
        return cls(words, np.flatnonzero(words == BOUNDARY) + 1, vocabulary)

    @classmethod
    def load(cls, folder: Path) -> Self:
        words, starts = load_array(folder / "words.npy"), load_array(folder / "starts.npy")
        return cls(words, starts, load_vocabulary(folder))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts[:-1], self.starts[1:], strict=True):
            yield [self.vocabulary[word] for word in self.words[start : end - 1].tolist()]

    @property
    def lengths(self) -> Longs:
        return np.diff(self.starts) - 1

    def part(self, block: slice) -> Self:
        """Some successive sentences, which share this corpus's memory."""
        starts, offset = self.starts[block.start : block.stop + 1], self.offset(block)
        return type(self)(self.words[offset : starts[-1]], starts - offset, self.vocabulary)

    def offset(self, block: slice) -> int:
        """Where a `part` starts in `words`."""
        return int(self.starts[block.start]) - 1

    def sample(self, stride: int) -> Self:
        """One sentence in so many."""
        positions = between(self.starts[:-1:stride], self.starts[1::stride])
        return self.from_words(self.words[np.append(0, positions)], self.vocabulary)


def write_corpus(
    sentences: Iterable[Iterable[str]], folder: Path, vocabulary: Sequence[str] = RESERVED
) -> Corpus:
    """`Corpus.from_sentences`, streamed into `folder` and mapped from there."""
    ids, size = numbering(vocabulary), 0
    with (
        writing_array(folder / "words.npy", np.int32) as add_words,
        writing_array(folder / "starts.npy", np.int64) as add_starts,
    ):
        for words in _numbered(sentences, ids):
            add_words(words)
            add_starts(size + np.flatnonzero(words == BOUNDARY) + 1)
            size += len(words)
    save_vocabulary(list(ids), folder)
    return Corpus.load(folder)


def blocks_of(source: Corpus, target: Corpus, words: int) -> list[slice]:
    """Runs of sentence pairs that have about equally many words, and few more than `words`."""
    if max(len(source.words), len(target.words)) > MOST_PARALLEL_WORDS:
        size = f"the parallel text has over {MOST_PARALLEL_WORDS:,} words on one side"
        raise InputError(f"{size}, too many to align; choose a part of it")
    ends = source.starts + target.starts
    cuts = np.searchsorted(ends, np.linspace(0, ends[-1], ceil(ends[-1] / words) + 1))
    return [slice(*edges) for edges in pairwise(np.unique(cuts).tolist())]


def _numbered(sentences: Iterable[Iterable[str]], ids: dict[str, int]) -> Iterator[Ints]:
    """The `words` of a corpus, in pieces."""
    words = array("i", [BOUNDARY])
    for sentence in sentences:
        words.extend(map(ids.__getitem__, sentence))
        words.append(BOUNDARY)
        if len(words) > _PIECE:
            yield np.frombuffer(words, np.int32)
            words = array("i")
    yield np.frombuffer(words, np.int32)
