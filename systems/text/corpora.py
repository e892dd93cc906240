"""The steps that turn cleaned corpora into the tokens that training reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from sgm import read_lines, read_parallel
from systems.step import Work
from systems.text.analyzer import Analyzer
from systems.text.cleaning import nothing_left
from systems.text.files import (
    CLEANING,
    KNOWN_WORDS,
    LINES,
    SOURCE,
    TARGET,
    read_json,
    write_json,
    writing,
)
from systems.text.processes import in_processes
from systems.text.settings import Scheme
from systems.text.splitter import Splitter, known_words

SIDES = (SOURCE, TARGET)


class Chunk(NamedTuple):
    """Some lines of one side, in the form that is cheapest to send between processes."""

    text: str
    counts: Counter[str]

    @classmethod
    def of(cls, lines: Sequence[Sequence[str]]) -> "Chunk":
        text = "".join(f"{' '.join(tokens)}\n" for tokens in lines)
        return cls(text, Counter(chain.from_iterable(lines)))


@dataclass
class Tally:
    """The size of one side of a corpus."""

    sentences: int = 0
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, chunk: Chunk) -> str:
        """Count the chunk, and return its text."""
        self.sentences += chunk.text.count("\n")
        self.counts.update(chunk.counts)
        return chunk.text

    def facts(self) -> dict[str, int]:
        words, vocabulary = self.counts.total(), len(self.counts)
        return {"sentences": self.sentences, "words": words, "vocabulary": vocabulary}


def tokenize_parallel(
    work: Work, cleaned: Path, scheme: Scheme, segmenter: Path | None, max_tokens: int
) -> None:
    """Tokenise; then, with the counts of words known, split the rare ones."""
    lines = np.load(cleaned / LINES)
    with TemporaryDirectory(dir=work.folder) as scratch:
        tallies = [Tally(), Tally()]
        tokenize = partial(_tokenize_pairs, Analyzer(scheme, segmenter))
        with writing(Path(scratch), SIDES) as files:
            for chunks in in_processes(tokenize, _pairs(cleaned), work.threads):
                for file, tally, chunk in zip(files, tallies, chunks, strict=True):
                    file.write(tally.add(chunk))
                work.progress(tallies[0].sentences, len(lines))
        known = [
            known_words(tally.counts, scheme.min_word_count) if language == "zh" else None
            for tally, language in zip(tallies, (scheme.source, scheme.target), strict=True)
        ]
        fits = _write_split(work, Path(scratch), [Splitter(each) for each in known], max_tokens)
    cleaning = read_json(cleaned / CLEANING)
    cleaning["too long"] += fits.count(False)
    if not any(fits):
        raise nothing_left(cleaning)
    work.facts["cleaning"] = cleaning
    np.save(work.folder / LINES, lines[fits])
    write_json(work.folder / KNOWN_WORDS, known)


def tokenize_monolingual(
    work: Work, cleaned: Path, scheme: Scheme, segmenter: Path | None, parallel: Path | None
) -> None:
    """Chinese words are split as those of the target side of `parallel` were."""
    splitter = Splitter(read_json(parallel / KNOWN_WORDS)[1] if parallel else None)
    tokenize = partial(_tokenize_targets, Analyzer(scheme, segmenter), splitter)
    tally, total = Tally(), len(np.load(cleaned / LINES, mmap_mode="r"))
    with writing(work.folder, [TARGET]) as [file]:
        for chunk in in_processes(tokenize, read_lines(cleaned / TARGET), work.threads):
            file.write(tally.add(chunk))
            work.progress(tally.sentences, total)
    work.facts["monolingual"] = tally.facts()
    work.facts["monolingual_cleaning"] = read_json(cleaned / CLEANING)


def _write_split(
    work: Work, tokenized: Path, splitters: list[Splitter], max_tokens: int
) -> list[bool]:
    """Write the pairs that are short enough after splitting, and tell which those are."""
    split = partial(_split_pairs, splitters, max_tokens)
    tallies, fits = [Tally(), Tally()], []
    with writing(work.folder, SIDES) as files:
        for chunks, short in in_processes(split, _pairs(tokenized), work.threads):
            for file, tally, chunk in zip(files, tallies, chunks, strict=True):
                file.write(tally.add(chunk))
            fits += short
    work.facts["corpus"] = {"source": tallies[0].facts(), "target": tallies[1].facts()}
    return fits


def _pairs(folder: Path) -> Iterable[tuple[str, ...]]:
    return read_parallel(folder / SOURCE, folder / TARGET)


def _tokenize_pairs(analyzer: Analyzer, pairs: list[tuple[str, ...]]) -> list[Chunk]:
    return [Chunk.of(side) for side in analyzer.pairs(pairs)]


def _tokenize_targets(analyzer: Analyzer, splitter: Splitter, lines: list[str]) -> Chunk:
    return Chunk.of([splitter(tokens) for tokens in analyzer.targets(lines)])


def _split_pairs(
    splitters: list[Splitter], max_tokens: int, pairs: list[tuple[str, ...]]
) -> tuple[list[Chunk], list[bool]]:
    sides = [[split(pair[side].split()) for pair in pairs] for side, split in enumerate(splitters)]
    fits = [max(map(len, pair)) <= max_tokens for pair in zip(*sides, strict=True)]
    return [Chunk.of(list(compress(side, fits))) for side in sides], fits
