"""A corpus in another form than its words, so that several alignments of it err differently."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from systems.arrays import Ints, between, offsets_of
from systems.corpus import BOUNDARY, RESERVED, UNKNOWN, Corpus, numbering
from systems.text.normalizer import HAN

_STEM = 4
_PIECES = re.compile(f"[{HAN}]|[^{HAN}]+")


class Spelling:
    """A view with "characters" cuts Chinese words into them; one with "stems" shortens others."""

    def __init__(self, vocabulary: Sequence[str], view: str):
        ids = numbering()
        spellings = [[BOUNDARY], [UNKNOWN]]
        spellings += [[ids[p] for p in _pieces(word, view)] for word in vocabulary[len(RESERVED) :]]
        self._offsets = offsets_of(map(len, spellings))
        self._pieces = np.fromiter(chain.from_iterable(spellings), np.int32)
        self.vocabulary = list(ids)

    def __call__(self, corpus: Corpus) -> tuple[Corpus, Ints]:
        """The corpus with each word replaced by its pieces, and the position each came from."""
        starts, ends = self._offsets[corpus.words], self._offsets[corpus.words + 1]
        origins = np.repeat(np.arange(len(corpus.words), dtype=np.int32), ends - starts)
        return Corpus.from_words(self._pieces[between(starts, ends)], self.vocabulary), origins


def _pieces(word: str, view: str) -> list[str]:
    pieces = _PIECES.findall(word) if "characters" in view else [word]
    return [piece[:_STEM] if "stems" in view and piece.isalpha() else piece for piece in pieces]
