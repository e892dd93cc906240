"""NIST (Doddington 2002): n-gram matches, weighted by how much each one tells."""

from collections.abc import Iterator
from itertools import count
from math import log
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from metrics.metric import Metric, columns, ratio
from metrics.ngrams import ByOrder, ngram_totals, pack, unpack
from metrics.references import Batch, References
from metrics.sentences import Floats

if TYPE_CHECKING:
    from metrics.protocols import Protocol

_BETA = log(2) / log(1.5) ** 2  # halves the score of an output two thirds as long as it should be


class Nist(Metric):
    """Statistics: the information of each order, the n-grams of each order, the reference length.

    mteval takes the token `0` for "no prefix". `mteval=True` does so too, to give its numbers.
    """

    forms = ("NISTn",)

    def __init__(self, order: int = 5, mteval: bool = False):
        self.name = f"NIST{order}"
        self.order = order
        self.mteval = mteval

    @classmethod
    def under(cls, protocol: "Protocol", form: str, order: int | None) -> Self:
        return cls(order or 5, mteval=protocol.name == "nist")

    def statistics(self, batch: Batch) -> Floats:
        information = batch.references.once(_information, self.mteval)
        gained = []
        for order in range(1, self.order + 1):
            matches = batch.matches[order]
            gained.append(matches.sum(matches.clipped * information[order][matches.node]))
        totals = ngram_totals(batch.lengths, self.order)
        return columns(*gained, totals, batch.mean_reference_length)

    def score(self, totals: Floats) -> Floats:
        gained, ngrams = totals[..., : self.order], totals[..., self.order : -1]
        brevity = ratio(ngrams[..., 0], totals[..., -1])
        penalty = np.exp(-_BETA * np.log(np.clip(brevity, 1e-300, 1)) ** 2)
        score: Floats = penalty * ratio(gained, ngrams).sum(axis=-1)
        return score


def _information(references: References, mteval: bool) -> ByOrder[NDArray[np.float32]]:
    """For each node of the references' trie, log2 of its prefix's count over its own.

    The trie keeps segments apart, while these counts are those of the whole set.
    """
    zero = references.vocabulary.index("0") if mteval and "0" in references.vocabulary else -1

    def orders() -> Iterator[NDArray[np.float32]]:
        all_words = len(references.sentences.words)
        ngrams = np.zeros(len(references.counts), np.int64)
        prefix_counts = np.full(len(ngrams), float(all_words))
        for order in count(1):
            level = references.by_segment[order]
            parents, words = unpack(level.keys)
            _, ngrams = np.unique(pack(ngrams[parents], words), return_inverse=True)
            counts = np.bincount(ngrams, level.total)[ngrams]
            yield np.log2(prefix_counts[parents] / counts).astype(np.float32)
            prefix_counts = np.where(words == zero, all_words, counts) if order == 1 else counts

    return ByOrder(orders())
