"""Segmenting the Chinese side of a bitext by its alignment to English (Xi et al. 2012)."""

import re
from collections.abc import Sequence

import numpy as np

from systems.align.aligner import align
from systems.align.links import Links
from systems.arrays import Longs
from systems.corpus import BOUNDARY, Corpus
from systems.text.segmenter.units import HAN, KIND_MASK, Breaks, Units, words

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
    links = align(source, target, threads)
    unit_at = np.zeros(len(source.words), np.int32)
    unit_at[source.words != BOUNDARY] = np.flatnonzero(chinese.inner)
    return Links(unit_at[links.source], links.target)


def guided_breaks(units: Units, links: Links, fallback: Breaks) -> Breaks:
    """Join neighbouring characters that share an English word, and part those that have others.

    Beside an unaligned character, a space or anything but a character, `fallback` decides.
    """
    linked = np.zeros(len(fallback), np.bool_)
    linked[links.source] = True
    linked &= units.symbols & KIND_MASK == HAN
    decided = linked & np.roll(linked, 1) & ~units.spaced
    shared = np.zeros(len(fallback), np.bool_)
    shared[_sharing_with_previous(links)] = True
    return np.where(decided, ~shared, fallback)


def _sharing_with_previous(links: Links) -> Longs:
    by_word = np.sort(links.target.astype(np.int64) << 32 | links.source)
    return np.asarray(by_word[1:][np.diff(by_word) == 1] & 0xFFFFFFFF)
