"""The steps that train a statistical system, from tokenized text to an index and models."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from sgm import InputError, read_lines
from systems.align.links import Links, parse_links
from systems.align.views import align_view
from systems.arrays import load_arrays, save_arrays
from systems.corpus import RESERVED, Corpus, load_vocabulary, save_vocabulary, split_tokens
from systems.lm.arpa import read_arpa
from systems.lm.automaton import compile_models
from systems.lm.budget import describe_pruning
from systems.lm.classes import word_classes
from systems.lm.kneser_ney import estimate
from systems.lm.ngrams import NGrams
from systems.neural.joint import train_joint, training_size
from systems.rules.index import Index, build_index
from systems.step import InputFile, Work
from systems.text.files import LINES, SOURCE, TARGET
from systems.text.source import PLACEHOLDERS

SYMBOLS = "symbols.npy"
"""Beside a language model: its id for each word of its vocabulary."""


def number_words(work: Work, parallel: Path) -> None:
    """Both sides as integers. The placeholders have the same ids on both."""
    for side, name in (("source", SOURCE), ("target", TARGET)):
        corpus = Corpus.from_sentences(_sentences(parallel / name), (*RESERVED, *PLACEHOLDERS))
        corpus.save(work.folder / side)


def load_bitext(bitext: Path) -> tuple[Corpus, Corpus]:
    return Corpus.load(bitext / "source"), Corpus.load(bitext / "target")


def align_words(work: Work, bitext: Path, view: str, seed: int, sweeps: int | None) -> None:
    links = align_view(*load_bitext(bitext), view, seed, work.threads, work.progress, sweeps)
    save_arrays(links, work.folder)


def read_alignment(
    work: Work, bitext: Path, parallel: Path, corpora: Sequence[InputFile], file: InputFile
) -> None:
    """The user's links for the pairs that cleaning has kept of `corpora`."""
    size, *sizes = (sum(1 for _ in read_lines(f.path, f.encoding)) for f in (file, *corpora))
    if size != sum(sizes):
        raise InputError(f"has {size} lines for {sum(sizes)} pairs; give each a line", file.path)
    kept = set((np.load(parallel / LINES) + 1).tolist())
    lines = enumerate(read_lines(file.path, file.encoding), start=1)
    wanted = ((number, line) for number, line in lines if number in kept)
    save_arrays(parse_links(wanted, *load_bitext(bitext), file.path), work.folder)


def index_corpus(work: Work, bitext: Path, alignments: Sequence[Path]) -> None:
    source, target = load_bitext(bitext)
    build_index(source, target, [load_arrays(Links, each) for each in alignments]).save(work.folder)
    save_vocabulary(source.vocabulary, work.folder / "source")
    save_vocabulary(target.vocabulary, work.folder / "target")


def estimate_word_model(work: Work, texts: Sequence[Path], order: int, memory: int) -> None:
    corpus = _target_text(texts)
    _estimate(work, corpus, order, memory)
    save_vocabulary(corpus.vocabulary, work.folder)


def read_word_model(work: Work, file: InputFile) -> None:
    ngrams, vocabulary = read_arpa(file.path, file.encoding)
    save_arrays(ngrams, work.folder)
    save_vocabulary(vocabulary, work.folder)


def estimate_class_model(
    work: Work, texts: Sequence[Path], classes: int, order: int, memory: int
) -> None:
    corpus = _target_text(texts)
    symbols = word_classes(corpus, classes)
    names = [str(number) for number in range(len(RESERVED) + classes)]
    _estimate(work, Corpus(symbols[corpus.words], corpus.starts, names), order, memory)
    save_vocabulary(corpus.vocabulary, work.folder)
    np.save(work.folder / SYMBOLS, symbols)


def train_joint_model(work: Work, index: Path, epochs: int, repeats: int) -> None:
    corpus = Index.load(index)
    examples = training_size(len(corpus.target.words), epochs, repeats)
    save_arrays(train_joint(corpus, examples, work.progress), work.folder)


def compile_automaton(work: Work, models: Sequence[Path]) -> None:
    """One automaton, and for each model what turns words into its symbols."""
    save_arrays(compile_models([load_arrays(NGrams, model) for model in models]), work.folder)
    for number, model in enumerate(models):
        folder = work.folder / str(number)
        vocabulary, classes = load_vocabulary(model), model / SYMBOLS
        save_vocabulary(vocabulary, folder)
        np.save(folder / SYMBOLS, np.load(classes) if classes.exists() else range(len(vocabulary)))


def _estimate(work: Work, corpus: Corpus, order: int, memory: int) -> None:
    ngrams, least_counts = estimate(corpus, order, memory, work.threads, work.progress)
    save_arrays(ngrams, work.folder)
    if pruning := describe_pruning(least_counts):
        work.facts["notice"] = pruning


def _target_text(texts: Sequence[Path]) -> Corpus:
    return Corpus.from_sentences(chain.from_iterable(_sentences(text / TARGET) for text in texts))


def _sentences(path: Path) -> Iterator[list[str]]:
    return map(split_tokens, read_lines(path))
