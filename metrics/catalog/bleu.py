"""BLEU (Papineni et al. 2002), and BLEU with the strict brevity penalty (Chiang et al. 2008)."""

from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from metrics.metric import Metric, columns, ratio
from metrics.ngrams import ngram_totals
from metrics.references import Batch
from metrics.sentences import Floats, Integers

if TYPE_CHECKING:
    from metrics.protocols import Protocol

Dialect = Literal["cwmt", "mteval", "sacrebleu"]
"""`cwmt` takes the shortest reference and does not smooth. The others take the closest and smooth.
They part only where the output has no n-gram of some order, or no match at all."""
_DIALECTS: dict[str, Dialect] = {"nist": "mteval", "wmt": "sacrebleu"}
"""By protocol. The others have `cwmt`."""


class Bleu(Metric):
    """Statistics: the matches of each order, the n-grams of each order, the length that counts
    against the brevity penalty, and the reference length.
    """

    forms = ("BLEUn", "BLEUn-SBP")

    def __init__(self, order: int = 4, strict: bool = False, dialect: Dialect = "cwmt"):
        self.name = f"BLEU{order}-SBP" if strict else f"BLEU{order}"
        self.order = order
        self.strict = strict
        self.dialect = dialect
        self._shortest = strict or dialect == "cwmt"

    @classmethod
    def under(cls, protocol: "Protocol", form: str, order: int | None) -> Self:
        usual = 5 if protocol.name == "cwmt" and protocol.by_character else 4
        return cls(order or usual, form.endswith("SBP"), _DIALECTS.get(protocol.name, "cwmt"))

    @property
    def variant(self) -> dict[str, str]:
        return {
            "reflen": "shortest" if self._shortest else "closest",
            "smooth": "none" if self.dialect == "cwmt" else "exp",
        }

    def statistics(self, batch: Batch) -> Floats:
        matches = [batch.matches[order] for order in range(1, self.order + 1)]
        reference_length = self._reference_length(batch)
        return columns(
            *(found.sum(found.clipped) for found in matches),
            ngram_totals(batch.lengths, self.order),
            np.minimum(batch.lengths, reference_length) if self.strict else batch.lengths,
            reference_length,
        )

    def score(self, totals: Floats) -> Floats:
        return self._score(totals, self.order)

    def segment_score(self, statistics: Floats) -> Floats:
        if self.dialect != "sacrebleu":
            return self.score(statistics)
        # sacrebleu scores a short sentence on the orders that it has.
        return self._score(statistics, np.clip(statistics[..., self.order], 1, self.order))

    def _reference_length(self, batch: Batch) -> Integers:
        if self._shortest:
            return batch.references.shortest[batch.segments]
        lengths = batch.pairs.reference_lengths
        return lengths[batch.pairs.best(abs(lengths - batch.pairs.hypothesis_lengths), lengths)]

    def _score(self, totals: Floats, orders: int | Floats) -> Floats:
        matches, ngrams = totals[..., : self.order], totals[..., self.order : -2]
        length, reference_length = totals[..., -2], totals[..., -1]
        if self.dialect == "cwmt":
            precisions = ratio(matches, ngrams)
        else:
            smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
            precisions = np.where(ngrams > 0, ratio(smoothed, ngrams), 1)
        possible = length > 0
        if self.dialect == "sacrebleu":
            possible &= (matches[..., 0] > 0) & (np.count_nonzero(ngrams, axis=-1) >= orders)
        penalty = np.exp(np.minimum(0, 1 - ratio(reference_length, length)))
        return np.where(possible, penalty * precisions.prod(axis=-1) ** (1 / orders), 0)
