"""TER (Snover et al. 2006), with the edit counts of tercom 0.7.25."""

import numpy as np

from metrics.error_rates import PositionIndependentErrorRate
from metrics.metric import Metric, columns, ratio
from metrics.references import Batch
from metrics.sentences import Floats


class Ter(Metric):
    """Statistics: the fewest edits to any reference, and the references' mean length."""

    name = "TER"
    higher_is_better = False
    tokens = "aligned"
    longest_segment = 1_000
    compiled = True

    def statistics(self, batch: Batch) -> Floats:
        from metrics.ter.shifts import fewest_edits

        floors = PositionIndependentErrorRate.errors(batch.pairs)
        return columns(fewest_edits(batch.pairs, floors), batch.mean_reference_length)

    def score(self, totals: Floats) -> Floats:
        edits, length = totals[..., 0], totals[..., 1]
        return np.where(length > 0, ratio(edits, length), edits > 0)
