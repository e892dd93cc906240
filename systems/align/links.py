"""Word alignments as arrays, and in Pharaoh's text format."""

import re
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Ints
from systems.corpus import Corpus

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Links(NamedTuple):
    """Linked pairs of positions in the `words` of two corpora, sorted, each pair once."""

    source: Ints
    target: Ints


def sorted_links(source: Ints, target: Ints) -> Links:
    keys = np.sort(source.astype(np.int64) << 32 | target)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return Links((keys >> 32).astype(np.int32), keys.astype(np.int32))


def by_sentence(links: Links, source: Corpus, target: Corpus) -> Iterator[list[tuple[int, int]]]:
    """The links of each sentence pair, as positions within its sentences."""
    bounds = np.searchsorted(links.source, source.starts).tolist()
    for sentence in range(len(source)):
        part = slice(bounds[sentence], bounds[sentence + 1])
        sources = links.source[part] - source.starts[sentence]
        targets = links.target[part] - target.starts[sentence]
        yield list(zip(sources.tolist(), targets.tolist(), strict=True))


def format_links(links: Links, source: Corpus, target: Corpus) -> Iterator[str]:
    for sentence in by_sentence(links, source, target):
        yield " ".join([f"{i}-{j}" for i, j in sentence])


def parse_links(lines: Iterable[str], source: Corpus, target: Corpus, path: Path) -> Links:
    """The links in the `lines` of the file at `path`, one line for each sentence pair."""
    sources, targets = array("i"), array("i")
    number = 0
    for number, line in enumerate(lines, start=1):
        if number > len(source):
            continue
        source_start, source_end = source.starts[number - 1 : number + 1].tolist()
        target_start, target_end = target.starts[number - 1 : number + 1].tolist()
        for item in line.split():
            if not (link := _LINK.fullmatch(item)):
                raise InputError(f"{item[:40]!r} is no link; write links like 0-0 1-2", path, number)
            sources.append(source_start + int(link[1]))
            targets.append(target_start + int(link[2]))
            if sources[-1] >= source_end - 1 or targets[-1] >= target_end - 1:
                raise InputError(
                    f"link {item} lies outside a pair of {source_end - source_start - 1} and "
                    f"{target_end - target_start - 1} tokens; align the prepared text, "
                    "source first, counting from 0",
                    path,
                    number,
                )
    if number != len(source):
        raise InputError(
            f"has {number} lines for {len(source)} sentence pairs; align the prepared text", path
        )
    return sorted_links(np.frombuffer(sources, np.int32), np.frombuffer(targets, np.int32))
