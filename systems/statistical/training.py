"""The steps that train a statistical system, from tokenized text to an index and models."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from pathlib import Path

import numpy as np

from sgm import InputError, read_lines
from systems.align.aligner import align
from systems.align.links import Links, parse_links, write_links
from systems.arrays import load_array, load_arrays, save_arrays, writing_array
from systems.corpus import (
    RESERVED,
    Corpus,
    load_vocabulary,
    save_vocabulary,
    split_tokens,
    write_corpus,
)
from systems.lm.arpa import read_arpa
from systems.lm.automaton import compile_models
from systems.lm.classes import word_classes
from systems.lm.kneser_ney import estimate
from systems.lm.ngrams import NGrams
from systems.neural.joint import train_joint, training_size
from systems.resources import Resources
from systems.rules.index import Index
from systems.rules.indexing import write_index
from systems.step import InputFile, Work
from systems.text.files import LINES, SOURCE, TARGET, read_corpus
from systems.text.source import PLACEHOLDERS
from systems.threads import batches

_BATCH = 1 << 22
SYMBOLS = "symbols.npy"
"""Beside a language model: its id for each word of its vocabulary."""


def number_words(work: Work, parallel: Path) -> None:
    """Both sides as integers. The placeholders have the same ids on both."""
    for side, name in (("source", SOURCE), ("target", TARGET)):
        write_corpus(_sentences(parallel / name), work.folder / side, (*RESERVED, *PLACEHOLDERS))


def number_text(work: Work, texts: Sequence[Path]) -> None:
    """The target text of language models as integers."""
    write_corpus(chain.from_iterable(_sentences(text / TARGET) for text in texts), work.folder)


def load_bitext(bitext: Path) -> tuple[Corpus, Corpus]:
    return Corpus.load(bitext / "source"), Corpus.load(bitext / "target")


def align_words(work: Work, bitext: Path, view: str, seed: int, sweeps: int | None) -> None:
    blocks = align(*load_bitext(bitext), view, seed, sweeps, work.threads, work.progress)
    write_links(blocks, work.folder)


def read_alignment(
    work: Work,
    bitext: Path,
    parallel: Path,
    corpora: Sequence[Sequence[InputFile]],
    file: InputFile,
) -> None:
    """The user's links for the pairs that cleaning has kept of `corpora`."""
    size, *sizes = (sum(1 for _ in read_corpus(files)) for files in ([file], *corpora))
    if size != sum(sizes):
        raise InputError(f"has {size} lines for {sum(sizes)} pairs; give each a line", file.path)
    kept = np.zeros(size, np.bool_)
    kept[np.load(parallel / LINES)] = True
    lines = compress(enumerate(read_lines(file.path, file.encoding), start=1), kept)
    write_links(parse_links(lines, *load_bitext(bitext), file.path), work.folder)


def index_corpus(work: Work, bitext: Path, alignments: Sequence[Path]) -> None:
    links = [load_arrays(Links, each) for each in alignments]
    write_index(*load_bitext(bitext), links, work.folder, _resources(work))


def estimate_word_model(work: Work, text: Path, order: int, size: int) -> None:
    corpus = Corpus.load(text)
    _estimate(work, corpus, order, size)
    save_vocabulary(corpus.vocabulary, work.folder)


def read_word_model(work: Work, file: InputFile) -> None:
    ngrams, vocabulary = read_arpa(file.path, file.encoding)
    save_arrays(ngrams, work.folder)
    save_vocabulary(vocabulary, work.folder)


def estimate_class_model(work: Work, text: Path, classes: int, order: int, size: int) -> None:
    corpus = Corpus.load(text)
    symbols = word_classes(corpus, classes)
    names = [str(number) for number in range(len(RESERVED) + classes)]
    path = work.folder / "classes.npy"
    with writing_array(path, np.int32) as append:
        for start, end in batches(len(corpus.words), _BATCH):
            append(symbols[corpus.words[start:end]])
    _estimate(work, Corpus(load_array(path), corpus.starts, names), order, size)
    path.unlink()
    save_vocabulary(corpus.vocabulary, work.folder)
    np.save(work.folder / SYMBOLS, symbols)


def train_joint_model(work: Work, index: Path, epochs: int, repeats: int) -> None:
    corpus = Index.load(index)
    examples = training_size(len(corpus.target.words), epochs, repeats)
    save_arrays(train_joint(corpus, examples, work.progress), work.folder)


def compile_automaton(work: Work, models: Sequence[Path]) -> None:
    """One automaton, and for each model what turns words into its symbols."""
    compile_models([load_arrays(NGrams, model) for model in models], work.folder)
    for number, model in enumerate(models):
        folder = work.folder / str(number)
        vocabulary, classes = load_vocabulary(model), model / SYMBOLS
        save_vocabulary(vocabulary, folder)
        np.save(folder / SYMBOLS, np.load(classes) if classes.exists() else range(len(vocabulary)))


def _estimate(work: Work, corpus: Corpus, order: int, size: int) -> None:
    ngrams, pruning = estimate(corpus, order, size, _resources(work), work.scratch)
    save_arrays(ngrams, work.folder)
    work.facts["ngrams"] = {"seen": pruning.seen, "kept": pruning.kept}
    if notice := pruning.describe():
        work.facts["notice"] = notice


def _resources(work: Work) -> Resources:
    return Resources(work.threads, work.memory, work.progress)


def _sentences(path: Path) -> Iterator[list[str]]:
    return map(split_tokens, read_lines(path))
