"""Word alignments as arrays, and in Pharaoh's text format."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Ints, load_arrays, writing_array
from systems.corpus import Corpus, blocks_of
from systems.pairs import pair_keys

_BLOCK_WORDS = 500_000
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Links(NamedTuple):
    """Linked pairs of positions in the `words` of two corpora, sorted, each pair once."""

    source: Ints
    target: Ints

    @classmethod
    def joined(cls, blocks: Iterable["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*blocks, strict=True)))

    def shifted(self, source: int, target: int) -> "Links":
        return Links(self.source + source, self.target + target)

    def part(self, source: Corpus, target: Corpus, block: slice) -> "Links":
        """Those of some sentences, as positions in the corpora's `part`s."""
        edges = source.starts[[block.start, block.stop]].astype(np.int32)
        part = slice(*np.searchsorted(self.source, edges))
        links = Links(self.source[part], self.target[part])
        return links.shifted(-source.offset(block), -target.offset(block))


def sorted_links(source: Ints, target: Ints) -> Links:
    keys = np.sort(pair_keys(source, target))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return Links((keys >> 32).astype(np.int32), keys.astype(np.int32))


def write_links(blocks: Iterable[Links], folder: Path) -> Links:
    """Join the links of successive blocks in `folder`, and map them."""
    with (
        writing_array(folder / "source.npy", np.int32) as add_sources,
        writing_array(folder / "target.npy", np.int32) as add_targets,
    ):
        for links in blocks:
            add_sources(links.source)
            add_targets(links.target)
    return load_arrays(Links, folder)


def format_links(links: Links, source: Corpus, target: Corpus) -> Iterator[str]:
    """A line for each sentence pair, with positions that count from its first words."""
    for block in blocks_of(source, target, _BLOCK_WORDS):
        part = links.part(source, target, block)
        source_starts, target_starts = source.part(block).starts, target.part(block).starts
        counts = np.diff(np.searchsorted(part.source, source_starts))
        sources = part.source - source_starts[:-1].repeat(counts)
        targets = part.target - target_starts[:-1].repeat(counts)
        items = map("{}-{}".format, sources.tolist(), targets.tolist())
        yield from (" ".join(islice(items, count)) for count in counts.tolist())


def parse_links(
    lines: Iterable[tuple[int, str]], source: Corpus, target: Corpus, path: Path
) -> Iterator[Links]:
    """The links of each block, from numbered lines of the file at `path`, one for each pair."""
    lines = iter(lines)
    for block in blocks_of(source, target, _BLOCK_WORDS):
        links = _parse_block(lines, source.part(block), target.part(block), path)
        yield links.shifted(source.offset(block), target.offset(block))


def _parse_block(
    lines: Iterator[tuple[int, str]], source: Corpus, target: Corpus, path: Path
) -> Links:
    sources, targets = array("i"), array("i")
    spans = zip(pairwise(source.starts.tolist()), pairwise(target.starts.tolist()), strict=True)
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
