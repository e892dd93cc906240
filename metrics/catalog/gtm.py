"""GTM with exponent 1 (Turian et al. 2003): the F-measure of matched words."""

import numpy as np

from metrics.metric import Metric, columns, ratio
from metrics.references import Batch
from metrics.sentences import Floats


class Gtm(Metric):
    """Statistics: the matches, and the lengths of both sides together."""

    name = "GTM"

    def statistics(self, batch: Batch) -> Floats:
        words = batch.matches[1]
        in_all_references = batch.references.by_segment[1].total[words.node]
        matches = words.sum(np.minimum(words.occurrences, in_all_references))
        reference_length = batch.mean_reference_length
        return columns(np.minimum(matches, reference_length), batch.lengths + reference_length)

    def score(self, totals: Floats) -> Floats:
        return ratio(2 * totals[..., 0], totals[..., 1])
