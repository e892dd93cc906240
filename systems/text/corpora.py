"""The steps that turn cleaned corpora into the tokens that training reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np

from sgm import read_parallel
from systems.arrays import Flags
from systems.shards import in_shards
from systems.step import Work
from systems.text.analyzer import Analyzer
from systems.text.batches import Row, shards_of
from systems.text.cleaning import nothing_left
from systems.text.files import (
    CLEANING,
    KNOWN_WORDS,
    LINES,
    SOURCE,
    TARGET,
    count_lines,
    file_text,
    read_json,
    write_json,
    writing,
)
from systems.text.settings import Scheme
from systems.text.splitter import Splitter, known_words

SIDES = (SOURCE, TARGET)


@dataclass
class Tally:
    """The size of one side of a corpus."""

    sentences: int = 0
    words: int = 0
    vocabulary: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, text: str) -> Self:
        tokens = text.split()
        return cls(text.count("\n"), len(tokens), set(tokens))

    def add(self, other: Self) -> None:
        self.sentences += other.sentences
        self.words += other.words
        self.vocabulary |= other.vocabulary

    def facts(self) -> dict[str, int]:
        vocabulary = len(self.vocabulary)
        return {"sentences": self.sentences, "words": self.words, "vocabulary": vocabulary}


def tokenize_parallel(
    work: Work, cleaned: Path, scheme: Scheme, segmenter: Path | None, max_tokens: int
) -> None:
    """Tokenise; then, with the counts of words known, split the rare ones."""
    with TemporaryDirectory(dir=work.folder) as scratch:
        known = _write_tokenized(work, cleaned, Analyzer(scheme, segmenter), Path(scratch))
        fits = _write_split(work, Path(scratch), [Splitter(each) for each in known], max_tokens)
    cleaning = read_json(cleaned / CLEANING)
    cleaning["too long"] += len(fits) - int(fits.sum())
    if not fits.any():
        raise nothing_left(cleaning)
    work.facts["cleaning"] = cleaning
    np.save(work.folder / LINES, np.load(cleaned / LINES)[fits])
    write_json(work.folder / KNOWN_WORDS, known)


def tokenize_monolingual(
    work: Work, cleaned: Path, scheme: Scheme, segmenter: Path | None, parallel: Path | None
) -> None:
    """Chinese words are split as those of the target side of `parallel` were."""
    splitter = Splitter(read_json(parallel / KNOWN_WORDS)[1] if parallel else None)
    tokenize = partial(_tokenize_targets, Analyzer(scheme, segmenter), splitter)
    whole, total = Tally(), count_lines(cleaned)
    with writing(work.folder, [TARGET]) as [file]:
        for text, tally in in_shards(work, tokenize, _shards(cleaned, [TARGET])):
            file.write(text)
            whole.add(tally)
            work.progress(whole.sentences, total)
    work.facts["monolingual"] = whole.facts()
    work.facts["monolingual_cleaning"] = read_json(cleaned / CLEANING)


def _write_tokenized(
    work: Work, cleaned: Path, analyzer: Analyzer, folder: Path
) -> list[dict[str, int] | None]:
    """Write both sides as tokens, and tell which words of each are to stay whole."""
    scheme = analyzer.scheme
    least = [scheme.min_word_count * (side == "zh") for side in (scheme.source, scheme.target)]
    tokenize = partial(_tokenize_pairs, analyzer, least)
    wholes: list[Counter[str]] = [Counter(), Counter()]
    done, total = 0, count_lines(cleaned)
    with writing(folder, SIDES) as files:
        for pairs, sides in in_shards(work, tokenize, _shards(cleaned, SIDES)):
            for file, whole, (text, counts) in zip(files, wholes, sides, strict=True):
                file.write(text)
                whole.update(counts)
            done += pairs
            work.progress(done, total)
    return list(map(known_words, wholes, least))


def _write_split(work: Work, tokenized: Path, splitters: list[Splitter], max_tokens: int) -> Flags:
    """Write the pairs that are short enough after splitting, and tell which those are."""
    split = partial(_split_pairs, splitters, max_tokens)
    wholes, fits = [Tally(), Tally()], bytearray()
    with writing(work.folder, SIDES) as files:
        for short, sides in in_shards(work, split, _shards(tokenized, SIDES)):
            for file, whole, (text, tally) in zip(files, wholes, sides, strict=True):
                file.write(text)
                whole.add(tally)
            fits.extend(short)
    work.facts["corpus"] = {"source": wholes[0].facts(), "target": wholes[1].facts()}
    return np.frombuffer(fits, np.bool_)


def _shards(folder: Path, sides: Sequence[str]) -> Iterator[list[Row]]:
    return shards_of(read_parallel(*(folder / side for side in sides)))


def _tokenize_pairs(
    analyzer: Analyzer, counted: list[int], pairs: list[Row]
) -> tuple[int, list[tuple[str, Counter[str]]]]:
    sides = zip(map(file_text, analyzer.pairs(pairs)), counted, strict=True)
    return len(pairs), [(text, Counter(text.split() if count else ())) for text, count in sides]


def _tokenize_targets(analyzer: Analyzer, splitter: Splitter, rows: list[Row]) -> tuple[str, Tally]:
    text = file_text(map(splitter, analyzer.targets([line for (line,) in rows])))
    return text, Tally.of(text)


def _split_pairs(
    splitters: list[Splitter], max_tokens: int, pairs: list[Row]
) -> tuple[list[bool], list[tuple[str, Tally]]]:
    sides = [[split(pair[side]) for pair in pairs] for side, split in enumerate(splitters)]
    fits = [
        source.count(" ") < max_tokens and target.count(" ") < max_tokens
        for source, target in zip(*sides, strict=True)
    ]
    texts = [file_text(compress(side, fits)) for side in sides]
    return fits, [(text, Tally.of(text)) for text in texts]
