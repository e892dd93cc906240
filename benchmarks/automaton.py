"""`python -m benchmarks.automaton TEXT FOLDER`: tokenized text to a loadable model."""

import sys
from pathlib import Path

from sgm import read_lines
from systems.arrays import save_arrays
from systems.corpus import Corpus, save_vocabulary, split_tokens
from systems.lm.automaton import compile_models
from systems.lm.kneser_ney import estimate

if __name__ == "__main__":
    text, folder = map(Path, sys.argv[1:])
    corpus = Corpus.from_sentences(map(split_tokens, read_lines(text)))
    save_arrays(compile_models([estimate(corpus, order=5).ngrams]), folder)
    save_vocabulary(corpus.vocabulary, folder)
