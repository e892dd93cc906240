"""ICT, the CWMT scorer's own metric: the entropy of the fragments that match a reference."""

import numpy as np

from metrics.metric import Metric, columns, ratio
from metrics.references import Batch
from metrics.sentences import Floats

_UNMATCHED_WEIGHT = 6.7
_BASE = 1.1


class Ict(Metric):
    """Statistics: the segment's score, and 1 to count it.

    An output with no matched word and no entropy scores 0, where CWMT's scorer gives it 1.
    """

    name = "ICT"
    compiled = True

    def statistics(self, batch: Batch) -> Floats:
        from metrics.catalog.ict.fragments import fragment_lengths

        lengths, reference_length = batch.lengths, batch.mean_reference_length
        fragments = fragment_lengths(batch)
        starts = np.flatnonzero(fragments)
        owners = batch.hypotheses.owners()[starts]
        shares = fragments[starts] / lengths[owners]
        matched = np.bincount(owners, fragments[starts], len(lengths))
        unmatched = ratio((lengths - matched) * np.log2(np.maximum(lengths, 1)), lengths)
        spread = np.bincount(owners, -shares * np.log2(shares), len(lengths))
        entropy = spread + _UNMATCHED_WEIGHT * unmatched
        # Past 2 ** 64 any entropy gives 0; the cap only keeps the power finite.
        penalty = 2 ** np.minimum(abs(ratio(lengths, reference_length) - 1), 64)
        earned = (reference_length > 0) & ((lengths > 1) | (matched > 0))
        return columns(earned * _BASE ** (-entropy * penalty), lengths + reference_length > 0)

    def score(self, totals: Floats) -> Floats:
        return ratio(totals[..., 0], totals[..., 1])
