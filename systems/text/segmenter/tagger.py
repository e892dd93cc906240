"""A CRF together with the tables that its clues come from."""

from typing import NamedTuple

import numpy as np

from systems.arrays import Records
from systems.table import SLOT
from systems.text.segmenter.adagrad import fit_weights
from systems.text.segmenter.crf import Opinion, Weights, decode
from systems.text.segmenter.lexicon import build_lexicon, lexicon_clue
from systems.text.segmenter.ngrams import Codes
from systems.text.segmenter.units import Symbols, Units
from systems.text.segmenter.variety import variety_clues

NO_STATISTICS = np.zeros(0, SLOT)
BLIND_SHARE = 0.3
"""So much of the training text is seen without the lexicon, as a new domain nearly is."""
_BLIND_RUN = 64


class Tagger(NamedTuple):
    weights: Weights
    lexicon: Records
    statistics: Records
    """Of the n-grams of raw text, or `NO_STATISTICS`."""

    def opinion(self, units: Units) -> Opinion:
        return decode(self.weights, units, _clues(self.lexicon, self.statistics, units.symbols))


def train_tagger(units: Units, epochs: int, statistics: Records = NO_STATISTICS) -> Tagger:
    """A tagger that imitates the spaces of segmented text."""
    clues = _clues(build_lexicon(units, spread=2), statistics, units.symbols)
    blind = np.random.default_rng(0).random(len(clues) // _BLIND_RUN + 1) < BLIND_SHARE
    clues[blind.repeat(_BLIND_RUN)[: len(clues)], 0] = 0
    weights = fit_weights(units, clues, epochs)
    return Tagger(weights, build_lexicon(units), statistics)


def _clues(lexicon: Records, statistics: Records, symbols: Symbols) -> Codes:
    varieties = variety_clues(statistics, symbols) if len(statistics) else []
    return np.column_stack([lexicon_clue(lexicon, symbols), *varieties])
