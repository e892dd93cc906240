"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998; Heafield et al. 2013)."""

from pathlib import Path
from tempfile import SpooledTemporaryFile, gettempdir
from typing import NamedTuple

import numpy as np

from sgm.errors import InputError
from systems.arrays import Doubles, Ints, Longs, offsets_of
from systems.corpus import Corpus
from systems.lm.budget import BYTES_PER_NGRAM, Pruning, room_in
from systems.lm.census import Census
from systems.lm.counts import count_ngrams
from systems.lm.ngrams import ROOT, NGrams, find_suffixes
from systems.resources import MODEST, Resources
from systems.threads import batches

MAX_ORDER = 9
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
"""For a text so small or so regular that its counts of counts give no valid discounts."""
_BATCH = 1 << 20


class Estimate(NamedTuple):
    ngrams: NGrams
    pruning: Pruning


def estimate(
    corpus: Corpus,
    order: int,
    size: int = 2**33,
    resources: Resources = MODEST,
    scratch: Path | None = None,
) -> Estimate:
    """A model of `corpus` that takes at most `size` bytes. Rare n-grams are pruned if it must be.

    Counts that outgrow their share of the memory wait in a file under `scratch`.
    """
    with SpooledTemporaryFile(resources.memory // 8, dir=str(scratch or gettempdir())) as spill:
        census = Census(order, len(corpus.vocabulary), room_in(size), spill)
        for shard in count_ngrams(corpus, max(order, 2), resources):
            census.add(shard)
        if (kept := sum(census.sizes)) > room_in(size):
            least = f"{kept * BYTES_PER_NGRAM / 1e9:.2g} GB"
            message = f"the language model's words and commonest n-grams alone take {least}"
            raise InputError(f"{message}; give it more with --memory or lm.memory")
        ngrams = _discount(census)
    _interpolate(ngrams)
    seen = int(np.sum(census.counts_of_counts))
    return Estimate(ngrams, Pruning(size, seen, kept, census.least_counts))


def _discounts(n: Longs) -> Doubles:
    """The discounts of counts 0, 1, 2 and more, from how many n-grams have each count."""
    if n[1:4].all():
        y = n[1] / (n[1] + 2 * n[2])
        discounts = np.array([0] + [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)])
        if (discounts[1:] > 0).all():
            return discounts
    return np.array(FALLBACK_DISCOUNTS)


def _discount(census: Census) -> NGrams:
    """The trie without its suffixes, and with two other numbers in place of the logarithms.

    `logp` has each n-gram's share of its context, and `backoff` what a context has left over.
    """
    discounts = [_discounts(row) for row in census.counts_of_counts]
    first = offsets_of([1, *census.sizes])
    word, context, suffix = np.zeros((3, first[-1]), np.int32)
    share, leftover = np.ones((2, first[-1]), np.float32)
    unigrams = slice(first[1], first[2])
    word[unigrams] = np.arange(len(census.unigrams))
    share[unigrams] = shares = _shares(census.unigrams, discounts[0], census.unigrams.sum())
    leftover[ROOT] = 1 - shares.sum()
    spent_by_words, places = np.zeros(len(census.unigrams)), first[2:].tolist()
    for shard in census:
        contexts = unigrams
        totals: Ints | Longs = census.continued
        for level, counts in enumerate(shard):
            part = slice(places[level], places[level] + len(counts.word))
            word[part], context[part] = counts.word, contexts.start + counts.context
            shares = _shares(counts.adjusted, discounts[level + 1], totals.take(counts.context))
            share[part] = shares
            if level:
                leftover[contexts] = 1 - np.bincount(counts.context, shares, len(totals))
            else:
                np.add.at(spent_by_words, counts.context, shares)
            contexts, totals, places[level] = part, counts.continued, part.stop
    leftover[unigrams] = 1 - spent_by_words
    return NGrams(first, word, context, suffix, share, leftover)


def _shares(counts: Ints | Longs, discounts: Doubles, totals: Ints | Longs) -> Doubles:
    return (counts - discounts.take(counts, mode="clip")) / totals


def _interpolate(ngrams: NGrams) -> None:
    """p(w | h) = share(h w) + leftover(h) · p(w | h without its first word)."""
    find_suffixes(ngrams)
    p, leftover = ngrams.logp, ngrams.backoff
    p[ROOT] = 1 / (ngrams.first[2] - ngrams.first[1])
    for order in range(1, ngrams.order + 1):
        first, last = ngrams.first[order : order + 2].tolist()
        for start, end in batches(last - first, _BATCH):
            part = slice(first + start, first + end)
            p[part] += leftover.take(ngrams.context[part]) * p.take(ngrams.suffix[part])
    np.log(p, out=p)
    np.log(leftover, out=leftover)
