"""Reading ARPA files: a language model as text, with logarithms to base 10."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from sgm import InputError, read_lines
from systems.corpus import BOUNDARY, RESERVED, UNKNOWN, split_tokens
from systems.lm.kneser_ney import MAX_ORDER
from systems.lm.listing import Section, assemble
from systems.lm.ngrams import NGrams

_LN_10 = math.log(10)
_MARKS = {"<s>": BOUNDARY, "</s>": BOUNDARY, "<unk>": UNKNOWN}
_UNSEEN = -100.0
"""What KenLM gives `<unk>` when the file does not list it."""
_COUNT = re.compile(r"ngram\s+[0-9]+\s*=\s*([0-9]+)")
_CURE = "give a language model in ARPA text format"
_BLOCK = 2000
_BYTES_PER_NGRAM = 120
"""What reading takes at the least."""

Line = tuple[int, str]
"""With its number."""


def read_arpa(path: Path, encoding: str = "utf-8") -> tuple[NGrams, list[str]]:
    """The model and its vocabulary."""
    lines = (
        (number, stripped)
        for number, line in enumerate(read_lines(path, encoding), start=1)
        if (stripped := line.strip(" \t"))
    )
    sizes, ids = _read_header(lines, path), dict(_MARKS)
    if sum(sizes) > (room := psutil.virtual_memory().total // _BYTES_PER_NGRAM):
        message = f"has {sum(sizes):,} n-grams, and this machine has room to read {room:,}"
        raise InputError(f"{message}; prune it, or estimate a model from its text", path)
    sections = [
        _read_section(lines, order, size, ids, path) for order, size in enumerate(sizes, start=1)
    ]
    vocabulary = [*RESERVED, *list(ids)[len(_MARKS) :]]
    sections[0] = _merge_unigrams(sections[0], len(vocabulary))
    return assemble(sections), vocabulary


def _read_header(lines: Iterator[Line], path: Path) -> list[int]:
    if not any(line == "\\data\\" for _, line in lines):
        raise InputError(f"has no \\data\\ line; {_CURE}", path)
    sizes = []
    for number, line in lines:
        if count := _COUNT.fullmatch(line):
            sizes.append(int(count[1]))
        elif line == "\\1-grams:" and 0 < len(sizes) <= MAX_ORDER:
            return sizes
        else:
            raise InputError(f"expected 1 to {MAX_ORDER} n-gram counts; {_CURE}", path, number)
    raise InputError("ends before its 1-grams; copy the whole file again", path)


def _read_section(
    lines: Iterator[Line], order: int, size: int, ids: dict[str, int], path: Path
) -> Section:
    parts, block = [], list[Line]()
    for number, line in lines:
        if line[0] == "\\" or len(block) == _BLOCK:
            parts.append(_parse(block, order, ids, path))
            block = []
        if line[0] == "\\":
            section = Section(*map(np.concatenate, zip(*parts, strict=True)))
            if (found := len(section.logp)) != size:
                message = f"{found} {order}-grams end here, but the header counts {size}"
                raise InputError(f"{message}; write the file again", path, number)
            return section
        block.append((number, line))
    raise InputError("ends before \\end\\; copy the whole file again", path)


def _parse(block: list[Line], order: int, ids: dict[str, int], path: Path) -> Section:
    """A block that has a fault is parsed again line by line, to name it."""
    try:
        return _columns([line for _, line in block], order, ids)
    except KeyError as error:
        message = f"{error} is not among the 1-grams; add it"
    except ValueError:
        message = f"expected a number, {order} word(s) and perhaps a back-off weight; {_CURE}"
    for line in block if len(block) > 1 else ():
        _parse([line], order, ids, path)
    raise InputError(message, path, block[0][0])


def _columns(lines: list[str], order: int, ids: dict[str, int]) -> Section:
    """The lines are split as one text, in which a line feed is a token."""
    tokens = np.array(split_tokens(" \n ".join([*lines, ""])), object)
    ends = np.flatnonzero(tokens == "\n")
    starts = np.append(0, ends + 1)[:-1]
    if not np.isin(ends - starts, (order + 1, order + 2)).all():
        raise ValueError
    tokens[ends] = "0"  # It stands in for a missing back-off weight.
    words = tokens[starts[:, None] + np.arange(1, order + 1)].ravel()
    logp, backoff = numbers = tokens[[starts, starts + order + 1]].astype(np.float64).clip(_UNSEEN)
    if not (numbers <= -_UNSEEN).all():
        raise ValueError
    if order == 1:
        logp[words == "<s>"], backoff[words == "</s>"] = _UNSEEN, 0
        for word in words:
            ids.setdefault(word, len(ids) - 1)
    rows = np.fromiter(map(ids.__getitem__, words.tolist()), np.int32).reshape(-1, order)
    return Section(rows, *numbers.astype(np.float32) * _LN_10)


def _merge_unigrams(section: Section, size: int) -> Section:
    """One row for each word, in order, with `<s>` and `</s>` as one."""
    words = section.words[:, 0]
    logp = np.full(size, _UNSEEN * _LN_10, np.float32)
    np.maximum.at(logp, words, section.logp)
    backoff = np.bincount(words, section.backoff, size).astype(np.float32)
    return Section(np.arange(size, dtype=np.int32)[:, None], logp, backoff)
