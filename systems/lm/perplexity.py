"""How well a language model predicts a text."""

import numpy as np

from systems.corpus import UNKNOWN, Corpus, numbering
from systems.lm.automaton import compile_models, score_text
from systems.lm.ngrams import NGrams


def perplexities(ngrams: NGrams, vocabulary: list[str], text: Corpus) -> tuple[float, float]:
    """With the words that the model does not know, and without them. Sentence ends count."""
    ids = numbering(vocabulary)
    symbols = np.array([ids.get(word, UNKNOWN) for word in text.vocabulary], np.int32)[text.words]
    logps = score_text(compile_models([ngrams]), symbols)
    return float(np.exp(-logps.mean())), float(np.exp(-logps[symbols[1:] != UNKNOWN].mean()))
