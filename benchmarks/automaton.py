"""`python -m benchmarks.automaton TEXT FOLDER`: tokenized text to a loadable model."""

import sys
from pathlib import Path

from sgm import read_lines
from systems.corpus import split_tokens, write_corpus
from systems.lm.automaton import compile_models
from systems.lm.kneser_ney import estimate

if __name__ == "__main__":
    text, folder = map(Path, sys.argv[1:])
    corpus = write_corpus(map(split_tokens, read_lines(text)), folder)
    compile_models([estimate(corpus, order=5).ngrams], folder)
