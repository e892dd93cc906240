"""Moses's phrase, reordering and rule tables in text form."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError, read_lines
from systems.arrays import Floats, Ints, Longs, offsets_of
from systems.corpus import split_tokens
from systems.rules.grammar import FIRST_GAP, LEFT_EDGE, RIGHT_EDGE, SECOND_GAP

GAP = "[X][X]"
_FLOOR = -100.0
"""Moses's logarithm of 0."""
_GLUE_SOURCES = ("<s> [X]", "[X][S] [X][X] [X]", "[X][S] </s> [X]")
_GLUE_TARGETS = ("<s> [S]", "[X][S] [X][X] [S]", "[X][S] </s> [S]")


class Entry(NamedTuple):
    line: int
    source: str
    target: str
    scores: list[float]
    links: str


class Table(NamedTuple):
    """A table's rules in the order of the file."""

    skeletons: list[list[int]]
    """For each different source side, its words and inner gaps."""
    edges: Ints
    source_of: Ints
    offsets: Longs
    words: Ints
    scores: Floats
    reordering: Floats


def read_entries(path: Path, scores: int) -> Iterator[Entry]:
    """The lines of a table, with the logarithms of their `scores` probabilities."""
    if not path.exists() and (zipped := path.with_name(path.name + ".gz")).exists():
        path = zipped
    for number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        source, target, numbers, links, *_ = [*line.split("|||"), "", "", ""]
        try:
            logs = [max(math.log(p), _FLOOR) if p else _FLOOR for p in map(float, numbers.split())]
        except ValueError:
            logs = []
        if len(logs) != scores or not math.isfinite(sum(logs)) or not source.strip(" "):
            message = f"expected source ||| target ||| {scores} probabilities"
            raise InputError(f"{message}; check num-features and the file", path, number)
        yield Entry(number, source.strip(" "), target.strip(" "), logs, links)


def read_table(
    path: Path,
    scores: int,
    hierarchical: bool,
    reordering: dict[tuple[str, str], list[float]],
    ids: tuple[defaultdict[str, int], defaultdict[str, int]],
) -> Table:
    """`ids` number the source and the target words. Pairs that `reordering` lacks score 0 there."""
    sources: dict[str, tuple[int, list[int]]] = {}
    skeletons, edges = [], []
    source_of, lengths, words = array("i"), array("i"), array("i")
    logs, orientations = array("f"), array("f")
    for entry in read_entries(path, scores):
        if entry.source not in sources:
            symbols = _symbols(entry.source, hierarchical, ids[0], path, entry.line)
            sources[entry.source] = len(sources), [i for i, s in enumerate(symbols) if s < 0]
            skeleton, edge = _split_edges(symbols, path, entry.line)
            skeletons.append(skeleton)
            edges.append(edge)
        number, gaps = sources[entry.source]
        target = _symbols(entry.target, hierarchical, ids[1], path, entry.line)
        if hierarchical:
            _number_gaps(target, gaps, entry, path)
        else:
            orientations.extend(reordering.get((entry.source, entry.target), [0] * 6))
        source_of.append(number)
        lengths.append(len(target))
        words.extend(target)
        logs.extend(entry.scores)
    return Table(
        skeletons,
        np.array(edges, np.int32),
        np.array(source_of, np.int32),
        offsets_of(lengths),
        np.array(words, np.int32),
        np.array(logs, np.float32).reshape(-1, scores),
        np.array(orientations, np.float32).reshape(len(lengths), 0 if hierarchical else 6),
    )


def read_glue(path: Path, scores: int) -> list[list[float]]:
    """The scores of the rules that begin, continue and end a sentence."""
    entries = {(each.source, each.target): each.scores for each in read_entries(path, scores)}
    standard = list(zip(_GLUE_SOURCES, _GLUE_TARGETS, strict=True))
    if set(entries) != set(standard):
        raise InputError("only the three standard glue rules are supported", path)
    return [entries[rule] for rule in standard]


def _symbols(
    side: str, hierarchical: bool, ids: defaultdict[str, int], path: Path, line: int
) -> list[int]:
    tokens = split_tokens(side)
    if not hierarchical:
        return [ids[token] for token in tokens]
    if tokens[-1:] != ["[X]"] or side.count("][") != tokens.count(GAP):
        raise InputError("only hierarchical rules over [X] are supported", path, line)
    return [FIRST_GAP if token == GAP else ids[token] for token in tokens[:-1]]


def _split_edges(symbols: list[int], path: Path, line: int) -> tuple[list[int], int]:
    shape = "".join("X" if symbol < 0 else "w" for symbol in symbols)
    if "XX" in shape or "w" not in shape or shape.count("X") > 2:
        message = "a source side needs a word, and may have two gaps with a word between them"
        raise InputError(f"{message}; extract rules with Moses's defaults", path, line)
    left, right = shape[0] == "X", shape[-1] == "X"
    return symbols[left : len(symbols) - right], LEFT_EDGE * left + RIGHT_EDGE * right


def _number_gaps(target: list[int], gaps: list[int], entry: Entry, path: Path) -> None:
    """Tell the second source gap from the first in `target`, by the rule's links."""
    places = [index for index, symbol in enumerate(target) if symbol < 0]
    if len(places) != len(gaps):
        raise InputError("the two sides must have equally many gaps", path, entry.line)
    if len(gaps) == 2:
        links = entry.links.split()
        second = [place for place in places if f"{gaps[1]}-{place}" in links]
        if len(second) != 1:
            raise InputError("the links must pair the gaps, like 0-2 2-0", path, entry.line)
        target[second[0]] = SECOND_GAP
