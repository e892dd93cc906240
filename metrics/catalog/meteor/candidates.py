"""The matches that an alignment can choose from, and the exact and stem matchers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrics.catalog.meteor.lexicon import Lexicon
from metrics.catalog.meteor.parameters import EXACT, STEM
from metrics.errors import TooLongError
from metrics.ngrams import pack
from metrics.references import Batch
from metrics.sentences import Integers, offsets_of, owners_of, ranges

_MOST_CANDIDATES = 3_000_000
_BEYOND = np.iinfo(np.int64).max


class Candidates(NamedTuple):
    """Matches between spans. Starts index the words of all the pairs of a batch."""

    pair: Integers
    matcher: Integers
    hypothesis_start: Integers
    hypothesis_length: Integers
    reference_start: Integers
    reference_length: Integers

    @staticmethod
    def of_words(
        pair: Integers, matcher: Integers, hypothesis: Integers, reference: Integers
    ) -> "Candidates":
        ones = np.ones_like(pair)
        return Candidates(pair, matcher, hypothesis, ones, reference, ones)

    @staticmethod
    def merge(parts: Sequence["Candidates"]) -> "Candidates":
        """In Meteor's order: by place in the reference, then by matcher, then as they come."""
        merged = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
        return merged.take(pack(merged.reference_start, merged.matcher).argsort(kind="stable"))

    def take(self, chosen: Integers) -> "Candidates":
        return Candidates(*(field[chosen] for field in self))


def match_words(batch: Batch, lexicon: Lexicon) -> Candidates:
    """Every two words of a pair that are equal or have the same stem."""
    hypotheses, references = batch.pairs.hypotheses, batch.pairs.references
    pairs = references.owners()
    offered = pack(hypotheses.owners(), lexicon.stems[hypotheses.words])
    wanted = pack(pairs, lexicon.stems[references.words])
    hypothesis, reference = join(offered, wanted, batch)
    matcher = np.where(hypotheses.words[hypothesis] == references.words[reference], EXACT, STEM)
    return Candidates.of_words(pairs[reference], matcher, hypothesis, reference)


def join(offered: Integers, wanted: Integers, batch: Batch) -> tuple[Integers, Integers]:
    """All places where the two arrays of keys are equal, by place in `wanted` and then `offered`.

    The high half of each key is a pair of `batch`.
    """
    order = offered.argsort(kind="stable")
    keys, sizes = np.unique(np.append(offered[order], _BEYOND), return_counts=True)
    found = np.searchsorted(keys, wanted)
    starts, counts = offsets_of(sizes)[found], sizes[found] * (keys[found] == wanted)
    by_pair = np.bincount(wanted >> 32, counts)
    if by_pair.max(initial=0) > _MOST_CANDIDATES:
        segment = int(batch.segments[batch.pairs.hypothesis[by_pair.argmax()]])
        excess = f"{by_pair.max():,.0f} ways to match a word, and the limit is {_MOST_CANDIDATES:,}"
        raise TooLongError("METEOR", segment, excess)
    return order[ranges(starts, counts)], owners_of(counts)
