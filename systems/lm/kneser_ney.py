"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998; Heafield et al. 2013)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from systems.arrays import Doubles, Floats, Ints, Longs, offsets_of
from systems.corpus import Corpus
from systems.lm.counts import Counts, count_shard, shards
from systems.lm.ngrams import ROOT, NGrams, find_suffixes
from systems.threads import Progress, in_threads, silent

MAX_ORDER = 9
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
"""For a text so small or so regular that its counts of counts give no valid discounts."""
BYTES_PER_NGRAM = 72
"""The most that an n-gram costs at any time, while estimating or in the decoders' automaton."""

_COUNT_CLASSES = 256


class Estimate(NamedTuple):
    ngrams: NGrams
    least_counts: list[int]
    """For each order from 1, the count below which n-grams were pruned to fit the memory."""


class _Level(NamedTuple):
    """The n-grams of one order and shard that are kept."""

    word: Ints
    context: Ints
    share: Floats
    """The discounted count over the context's total."""
    leftover: Floats
    """For each context, the mass that it leaves to the order below."""


def estimate(
    corpus: Corpus,
    order: int,
    memory: int = 2**33,
    threads: int = 1,
    progress: Progress = silent,
) -> Estimate:
    """A model of `corpus` that fits in `memory` bytes. Rare n-grams are pruned if it must be."""
    parts = shards(corpus)

    def count() -> Iterator[list[Counts]]:
        return in_threads(partial(count_shard, corpus, order), parts, threads, progress)

    counted: Callable[[], Iterator[list[Counts]]] = count
    if len(corpus.words) * order * BYTES_PER_NGRAM < memory:
        counted = list(count()).__iter__
    adjusted, raw = sum(map(_counts_of_counts, counted()), np.zeros((2, order, 1), np.int64))
    discounts = [_discounts(row) for row in adjusted]
    least_counts = _least_counts(raw, memory // BYTES_PER_NGRAM)
    unigrams, levels = [], []
    for counts in counted():
        unigrams.append(counts[0].adjusted.copy())
        levels.append(_discount_shard(counts, discounts, least_counts))
    words = np.arange(len(corpus.vocabulary), dtype=np.int32)
    totals = np.concatenate(unigrams)
    lowest = _discount(Counts(words, np.zeros_like(words), totals, totals), 1, discounts[0], 0)
    return Estimate(_interpolate(lowest, levels), least_counts)


def _counts_of_counts(shard: list[Counts]) -> Longs:
    def tally(counts: Ints) -> Longs:
        return np.bincount(np.minimum(counts, _COUNT_CLASSES - 1), minlength=_COUNT_CLASSES)

    return np.array([[tally(each.adjusted) for each in shard], [tally(each.raw) for each in shard]])


def _discounts(n: Longs) -> Doubles:
    """The discounts of counts 0, 1, 2 and more, from how many n-grams have each count."""
    if n[1:4].all():
        y = n[1] / (n[1] + 2 * n[2])
        discounts = np.array([0] + [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)])
        if (discounts[1:] > 0).all():
            return discounts
    return np.array(FALLBACK_DISCOUNTS)


def _least_counts(counts_of_counts: Longs, room: int) -> list[int]:
    """Raise the thresholds in turn, from the highest order down, until the n-grams have room."""
    orders = len(counts_of_counts)
    least = [1] * orders
    for threshold in range(2, _COUNT_CLASSES):
        for level in reversed(range(1, orders)):
            if sum(row[n:].sum() for row, n in zip(counts_of_counts, least, strict=True)) <= room:
                return least
            least[level] = threshold
    return least


def _discount_shard(
    shard: list[Counts], discounts: list[Doubles], least_counts: list[int]
) -> list[_Level]:
    """The orders from 2, with contexts that count only the n-grams that are kept."""
    levels = []
    for level in range(1, len(shard)):
        contexts = shard[level - 1]
        result = _discount(shard[level], len(contexts.word), discounts[level], least_counts[level])
        if least_counts[level - 1] > 1:
            kept = contexts.raw >= least_counts[level - 1]
            renumbered = (np.cumsum(kept, dtype=np.int32) - 1)[result.context]
            result = result._replace(context=renumbered, leftover=result.leftover[kept])
        levels.append(result)
    return levels


def _discount(counts: Counts, contexts: int, discounts: Doubles, least_count: int) -> _Level:
    totals = np.bincount(counts.context, counts.adjusted, contexts)
    if least_count > 1:
        kept = counts.raw >= least_count
        counts = Counts(*(column[kept] for column in counts))
    share = counts.adjusted - discounts.take(counts.adjusted, mode="clip")
    share /= totals.take(counts.context)
    leftover = 1 - np.bincount(counts.context, share, contexts)
    return _Level(
        counts.word.copy(),
        counts.context.copy(),
        share.astype(np.float32),
        leftover.astype(np.float32),
    )


def _interpolate(unigrams: _Level, shards: list[list[_Level]]) -> NGrams:
    """p(w | h) = share(h w) + leftover(h) · p(w | h without its first word)."""
    root = np.zeros(1, np.int32)
    by_order = [[unigrams], *zip(*shards, strict=True)]
    levels = [level for order in by_order for level in order]
    first = offsets_of([1] + [sum(len(level.word) for level in order) for order in by_order])
    for level, base in zip(levels, offsets_of(len(each.leftover) for each in levels), strict=False):
        level.context[:] += base
    word = np.concatenate([root] + [level.word for level in levels])
    context = np.concatenate([root] + [level.context for level in levels])
    p = np.concatenate([np.ones(1, np.float32)] + [level.share for level in levels])
    highest = np.ones(first[-1] - first[-2], np.float32)
    leftover = np.concatenate([level.leftover for level in levels] + [highest])
    ngrams = NGrams(first, word, context, find_suffixes(word, context), p, leftover)

    p[ROOT] = 1 / len(unigrams.word)
    for order in range(1, ngrams.order + 1):
        part = ngrams.of_order(order)
        p[part] += leftover.take(context[part]) * p.take(ngrams.suffix[part])
    np.log(p, out=ngrams.logp)
    np.log(leftover, out=ngrams.backoff)
    return ngrams
