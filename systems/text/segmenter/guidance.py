"""Characters that are aligned to one English word suggest one Chinese word (Xi et al. 2012)."""

import re
from collections.abc import Sequence

import numpy as np

from systems.align.aligner import align
from systems.align.links import Links
from systems.arrays import Flags
from systems.corpus import BOUNDARY, Corpus
from systems.text.segmenter.ngrams import ngram_keys
from systems.text.segmenter.units import HAN, KIND_MASK, Units, words

LONGEST_SENTENCE = 200
"""In characters of Chinese. Longer pairs align slowly and badly."""

_TOKEN = re.compile(r"\w+(?:[.'’@-]\w+)*|\S")


def alignable(chinese: str, english: str) -> bool:
    return 0 < len(chinese.strip()) <= LONGEST_SENTENCE and (
        0 < len(english.strip()) <= 5 * LONGEST_SENTENCE
    )


def align_units(chinese: Units, english: Sequence[str], threads: int) -> Links:
    """Links from each unit, by its index, to the English words that it translates."""
    source = Corpus.from_sentences(words(chinese, chinese.inner))
    target = Corpus.from_sentences(_TOKEN.findall(line.lower()) for line in english)
    links = Links.joined(align(source, target, threads=threads))
    unit_at = np.zeros(len(source.words), np.int32)
    unit_at[source.words != BOUNDARY] = np.flatnonzero(chinese.inner)
    return Links(unit_at[links.source], links.target)


def suggested_joins(units: Units, links: Links) -> Flags:
    """Which characters share an English word with the one before them, here and as a rule.

    Single links are noisy, so the two must share a word in most places where they are neighbours.
    That two characters have different words proves little: 注意 is "pay attention".
    """
    by_word = np.sort(links.target.astype(np.int64) << 32 | links.source)
    shared = np.zeros(len(units.symbols), np.bool_)
    shared[by_word[1:][np.diff(by_word) == 1] & 0xFFFFFFFF] = True
    han = units.symbols & KIND_MASK == HAN
    seconds = np.flatnonzero(han & np.roll(han, 1) & ~units.spaced)
    _, bigram = np.unique(ngram_keys(units.symbols, seconds - 1, 2), return_inverse=True)
    usual = 2 * np.bincount(bigram, shared[seconds]) > np.bincount(bigram)
    joins = np.zeros_like(shared)
    joins[seconds] = shared[seconds] & usual[bigram]
    return joins
