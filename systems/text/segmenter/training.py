"""Training the voices, and tuning their fusion."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from sgm import InputError
from sgm.scripts import count_han
from systems.step import InputFile
from systems.text.batches import sample
from systems.text.segmenter.corpora import read_segmented
from systems.text.segmenter.evaluation import f_scorer, fold_width
from systems.text.segmenter.guidance import align_units, alignable, suggested_joins
from systems.text.segmenter.lattice import tune_weights
from systems.text.segmenter.model import Segmenter
from systems.text.segmenter.settings import SegmenterSettings
from systems.text.segmenter.tagger import NO_STATISTICS, Tagger, train_tagger
from systems.text.segmenter.units import encode, words
from systems.text.segmenter.variety import count_ngrams
from systems.threads import Progress, in_threads, silent

HELD_OUT = 50
"""Without other text to tune on, one part in so many of each segmented file is kept for that."""
MAX_SEGMENTED = 30_000_000
"""The characters of segmented text that are learnt from. More are sampled evenly."""


def train_segmenter(
    segmented: Sequence[InputFile],
    raw: Iterable[str],
    bitext: Iterable[Sequence[str]],
    settings: SegmenterSettings,
    threads: int = 1,
    progress: Progress = silent,
) -> Segmenter:
    """A segmenter for the domain of `raw`, and of `bitext`, pairs of Chinese and English.

    It does not depend on `threads`. Progress counts the CRFs.
    """
    voices = settings.voices
    lines, dev = _read(segmented, settings)
    domain = sample(raw, len, settings.sample) if "ngram" in voices else []
    pairs = _sample_pairs(bitext, settings.sample) if "aligned" in voices else []
    corpus = encode(lines)

    def train(voice: str) -> Tagger:
        statistics = NO_STATISTICS
        if voice == "ngram":
            statistics = count_ngrams(np.concatenate((corpus.symbols, encode(domain).symbols)))
        return train_tagger(corpus, settings.epochs, statistics)

    taught = [
        voice for voice in ("plain", "ngram") if voice in voices or (pairs and voice == "plain")
    ]
    total = len(taught) + bool(pairs)
    trained = in_threads(train, taught, threads, lambda done, _: progress(done, total))
    taggers: dict[str, Tagger] = dict(zip(taught, trained, strict=True))
    if pairs:
        guided = encode(lines + _guided_lines(pairs, taggers["plain"], threads))
        taggers["aligned"] = train_tagger(guided, settings.epochs)
        progress(total, total)
    segmenter = Segmenter(
        dict(zip(voices, settings.weights or [1.0] * len(voices), strict=True)),
        {voice: tagger for voice, tagger in taggers.items() if voice in voices},
        sorted(set(map(fold_width, {word for line in lines for word in line.split()}))),
    )
    return _tune(segmenter, dev) if dev else segmenter


def _read(files: Sequence[InputFile], settings: SegmenterSettings) -> tuple[list[str], list[str]]:
    """The lines to train on, and those to tune on. The end of a file is least like the rest."""
    tuned = settings.weights is None and len(settings.voices) > 1
    training, dev = [], read_segmented(settings.dev) if tuned and settings.dev else []
    for file in files:
        lines = read_segmented(file, MAX_SEGMENTED // len(files))
        cut = len(lines) - (len(lines) // HELD_OUT if tuned and not settings.dev else 0)
        training += lines[:cut]
        dev += lines[cut:]
    return training, dev


def _sample_pairs(bitext: Iterable[Sequence[str]], budget: int) -> list[Sequence[str]]:
    pairs = sample((pair for pair in bitext if alignable(*pair)), lambda pair: len(pair[0]), budget)
    if sum(count_han(chinese) - count_han(english) for chinese, english in pairs) <= 0:
        raise InputError(
            "the segmenter's aligned voice needs a bitext of sentences, with Chinese first; "
            "give one, or leave that voice out"
        )
    return pairs


def _guided_lines(pairs: Sequence[Sequence[str]], plain: Tagger, threads: int) -> list[str]:
    """The plain CRF's segmentation of the Chinese side, with the joins that English suggests."""
    chinese, english = zip(*pairs, strict=True)
    units = encode(chinese)
    joins = suggested_joins(units, align_units(units, english, threads))
    return [" ".join(line) for line in words(units, plain.opinion(units).breaks & ~joins)]


def _tune(segmenter: Segmenter, dev: Sequence[str]) -> Segmenter:
    gold = [line.split() for line in dev]
    units = encode(["".join(sentence) for sentence in gold])
    voices = list(segmenter.weights)
    weights = tune_weights(segmenter.lattice(units, voices), f_scorer(gold, units))
    return replace(segmenter, weights=dict(zip(voices, weights, strict=True)))
