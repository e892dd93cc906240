"""Precision, recall and F-score of words, as in the SIGHAN bakeoffs."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from systems.arrays import Flags, Longs, offsets_of
from systems.text.segmenter.units import Breaks, Units

Sentences = Sequence[Sequence[str]]


class Scores(NamedTuple):
    precision: float
    recall: float
    f_score: float
    unseen_recall: float | None
    """The recall of the words that the training corpus lacks, if there are any."""


def evaluate(gold: Sentences, output: Sentences, vocabulary: Collection[str]) -> Scores:
    """Score a segmentation of the same characters as `gold`, which has a word at least."""
    truth, bounds = _bounds(gold), _bounds(output)
    found = _found(truth, bounds)
    unseen = np.array([fold_width(word) not in vocabulary for word in chain.from_iterable(gold)])
    return Scores(
        float(found.sum() / (len(bounds) - 1)),
        float(found.mean()),
        _f_score(truth, bounds),
        float(found[unseen].mean()) if unseen.any() else None,
    )


def f_scorer(gold: Sentences, units: Units) -> Callable[[Breaks], float]:
    """A fast F-score for segmentations of `units`, which is `gold` without its spaces."""
    truth, inner = _bounds(gold), units.inner
    offsets = units.starts - np.cumsum(~inner)
    return lambda breaks: _f_score(truth, np.append(offsets[breaks & inner], truth[-1]))


def fold_width(word: str) -> str:
    """The form in a vocabulary, where １９９８年 and 1998年 are one word."""
    return unicodedata.normalize("NFKC", word)


def _bounds(sentences: Sentences) -> Longs:
    return offsets_of(map(len, chain.from_iterable(sentences)))


def _found(truth: Longs, bounds: Longs) -> Flags:
    """Which true words have a bound at each end and none between."""
    index = np.searchsorted(bounds, truth)
    hit = bounds[index] == truth
    return np.asarray(hit[:-1] & hit[1:] & (np.diff(index) == 1))


def _f_score(truth: Longs, bounds: Longs) -> float:
    return float(2 * _found(truth, bounds).sum() / (len(truth) + len(bounds) - 2))
