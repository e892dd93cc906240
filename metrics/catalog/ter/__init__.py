"""TER (Snover et al. 2006), with the edit counts of tercom 0.7.25.

`shifts` is the greedy search. Each round fills the `table` of edit distances, reads an `alignment`
off it, and tries to move the `spans` that the reference has elsewhere. `trials` and `levenshtein`
only make a try cheap: they change no result.
"""

import numpy as np

from metrics.catalog.error_rates import PositionIndependentErrorRate
from metrics.errors import TooLongError
from metrics.metric import Metric, columns, ratio
from metrics.references import Batch
from metrics.sentences import Floats


class Ter(Metric):
    """Statistics: the fewest edits to any reference, and the references' mean length."""

    name = "TER"
    higher_is_better = False
    tokens = "aligned"
    longest_segment = 2_000
    compiled = True
    budget = 20_000_000_000
    """The most cells of edit-distance tables for one hypothesis and one reference."""

    def statistics(self, batch: Batch) -> Floats:
        from metrics.catalog.ter.shifts import UNFINISHED, fewest_edits

        floors = PositionIndependentErrorRate.errors(batch.pairs)
        edits = fewest_edits(batch.pairs, floors, self.budget)
        if UNFINISHED in edits:
            excess = "too many repeated or disordered words for its length"
            raise TooLongError(self.name, int(batch.segments[edits.argmin()]), excess)
        return columns(edits, batch.mean_reference_length)

    def score(self, totals: Floats) -> Floats:
        edits, length = totals[..., 0], totals[..., 1]
        return np.where(length > 0, ratio(edits, length), edits > 0)
