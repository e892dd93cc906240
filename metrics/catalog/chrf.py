"""chrF (Popović 2015) with sacrebleu's defaults: character 6-grams, no spaces, β = 2."""

import numpy as np

from metrics.metric import Metric, columns, ratio
from metrics.ngrams import ngram_totals
from metrics.references import Batch
from metrics.sentences import Floats

_ORDER = 6
_BETA = 2


class ChrF(Metric):
    """Statistics, for each order: the matches, the hypothesis's n-grams, the best reference's."""

    name = "chrF"
    tokens = "characters"

    @property
    def variant(self) -> dict[str, str]:
        return {"order": str(_ORDER), "beta": str(_BETA)}

    def statistics(self, batch: Batch) -> Floats:
        pairs = batch.pairs
        matches = [pairs.matches[order] for order in range(1, _ORDER + 1)]
        in_reference = ngram_totals(pairs.reference_lengths, _ORDER)
        in_hypothesis = ngram_totals(pairs.hypothesis_lengths, _ORDER) * (in_reference > 0)
        rows = columns(*(each.sum(each.clipped) for each in matches), in_hypothesis, in_reference)
        return rows[pairs.best(-self.score(rows))]

    def score(self, totals: Floats) -> Floats:
        matches, in_hypothesis, in_reference = np.split(totals, 3, axis=-1)
        orders = np.count_nonzero(in_hypothesis * in_reference, axis=-1)
        precision = ratio(ratio(matches, in_hypothesis).sum(axis=-1), orders)
        recall = ratio(ratio(matches, in_reference).sum(axis=-1), orders)
        return ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)
