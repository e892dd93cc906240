"""The off-the-shelf segmenter as a voice."""

import numpy as np
import rjieba

from systems.text.segmenter.crf import Opinion
from systems.text.segmenter.units import Units, word_lengths


def jieba_opinion(units: Units) -> Opinion:
    """Jieba's breaks between units.

    It gives no probabilities. Its dictionary has many compounds that corpora cut in two, such as
    呼吸困难, so the confidence in a word of n > 2 units is (2 / n)², and in a shorter one 1.
    """
    # Lone surrogates, which Rust refuses, become question marks.
    pieces = rjieba.cut(units.text.encode("utf-8", "replace").decode("utf-8"))
    cuts = np.zeros(len(units.text) + 1, np.bool_)
    cuts[np.fromiter(map(len, pieces), np.intp, len(pieces)).cumsum()] = True
    breaks = cuts[units.starts] | units.spaced
    return Opinion(breaks, (2 / np.maximum(word_lengths(breaks), 2)) ** 2)
