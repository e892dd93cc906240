"""Word alignments as arrays, and in Pharaoh's text format."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Ints
from systems.corpus import Corpus
from systems.threads import batches

_BATCH = 10_000
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Links(NamedTuple):
    """Linked pairs of positions in the `words` of two corpora, sorted, each pair once."""

    source: Ints
    target: Ints


def sorted_links(source: Ints, target: Ints) -> Links:
    keys = np.sort(source.astype(np.int64) << 32 | target)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return Links((keys >> 32).astype(np.int32), keys.astype(np.int32))


def format_links(links: Links, source: Corpus, target: Corpus) -> Iterator[str]:
    """A line for each sentence pair, with positions that count from its first words."""
    bounds = np.searchsorted(links.source, source.starts)
    for first, last in batches(len(source), _BATCH):
        part, counts = slice(bounds[first], bounds[last]), np.diff(bounds[first : last + 1])
        sources = links.source[part] - source.starts[first:last].repeat(counts)
        targets = links.target[part] - target.starts[first:last].repeat(counts)
        items = map("{}-{}".format, sources.tolist(), targets.tolist())
        yield from (" ".join(islice(items, count)) for count in counts.tolist())


def parse_links(
    lines: Iterable[tuple[int, str]], source: Corpus, target: Corpus, path: Path
) -> Links:
    """The links in numbered lines of the file at `path`, one for each sentence pair."""
    sources, targets = array("i"), array("i")
    spans = zip(pairwise(source.starts.tolist()), pairwise(target.starts.tolist()), strict=True)
    lines = iter(lines)
    for (source_start, source_end), (target_start, target_end) in spans:
        if (numbered := next(lines, None)) is None:
            raise InputError("ends before the corpus does; give a line for each pair", path)
        number, line = numbered
        for item in line.split():
            if not (link := _LINK.fullmatch(item)):
                raise InputError(f"{item[:40]!r} is no link; write them like 0-0", path, number)
            sources.append(source_start + int(link[1]))
            targets.append(target_start + int(link[2]))
            if sources[-1] >= source_end - 1 or targets[-1] >= target_end - 1:
                sizes = f"{source_end - source_start - 1} and {target_end - target_start - 1}"
                message = f"link {item} lies outside a pair of {sizes} tokens"
                raise InputError(f"{message}; count from 0, with the source first", path, number)
    return sorted_links(np.frombuffer(sources, np.int32), np.frombuffer(targets, np.int32))
