"""Reading ARPA files: a language model as text, with logarithms to base 10."""

import math
import re
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sgm import InputError, read_lines
from systems.arrays import Floats, Ints, offsets_of
from systems.corpus import BOUNDARY, RESERVED, UNKNOWN, split_tokens
from systems.lm.kneser_ney import MAX_ORDER
from systems.lm.ngrams import NGrams, find_suffixes

_LN_10 = math.log(10)
_MARKS = {"<s>": BOUNDARY, "</s>": BOUNDARY, "<unk>": UNKNOWN}
_UNSEEN = -100.0
"""What KenLM gives `<unk>` when the file does not list it."""
_COUNT = re.compile(r"ngram\s+[0-9]+\s*=\s*([0-9]+)")
_CURE = "give a language model in ARPA text format"


class _Section(NamedTuple):
    words: Ints
    """One row an n-gram."""
    logp: Floats
    backoff: Floats


def read_arpa(path: Path, encoding: str = "utf-8") -> tuple[NGrams, list[str]]:
    """The model and its vocabulary."""
    lines = (
        (number, line.strip(" \t"))
        for number, line in enumerate(read_lines(path, encoding), start=1)
        if line.strip(" \t")
    )
    ids = dict(_MARKS)
    sections = [
        _read_section(lines, order, size, ids, path)
        for order, size in enumerate(_read_header(lines, path), start=1)
    ]
    vocabulary = [*RESERVED, *list(ids)[len(_MARKS) :]]
    sections[0] = _merge_unigrams(sections[0], len(vocabulary))
    return _assemble(sections), vocabulary


def _read_header(lines: Iterator[tuple[int, str]], path: Path) -> list[int]:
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
    lines: Iterator[tuple[int, str]], order: int, size: int, ids: dict[str, int], path: Path
) -> _Section:
    words, logps, backoffs = array("i"), array("f"), array("f")
    for number, line in lines:
        if line[0] == "\\":
            if len(logps) != size:
                message = f"{len(logps)} {order}-grams end here, but the header counts {size}"
                raise InputError(f"{message}; write the file again", path, number)
            rows = np.frombuffer(words, np.int32).reshape(-1, order)
            return _Section(rows, np.array(logps) * _LN_10, np.array(backoffs) * _LN_10)
        try:
            logp, *rest = split_tokens(line)
            (backoff,) = rest[order:] or ["0"]
            if order == 1:
                ids.setdefault(rest[0], len(ids) - 1)
                logp = "-inf" if rest[0] == "<s>" else logp
                backoff = "0" if rest[0] == "</s>" else backoff
            words.extend([ids[rest[index]] for index in range(order)])
            logps.append(max(float(logp), _UNSEEN))
            backoffs.append(max(float(backoff), _UNSEEN))
            if not (logps[-1] <= -_UNSEEN and backoffs[-1] <= -_UNSEEN):
                raise ValueError
        except KeyError as error:
            raise InputError(f"{error} is not among the 1-grams; add it", path, number) from None
        except (ValueError, IndexError):
            message = f"expected a number, {order} word(s) and perhaps a back-off weight"
            raise InputError(f"{message}; {_CURE}", path, number) from None
    raise InputError("ends before \\end\\; copy the whole file again", path)


def _merge_unigrams(section: _Section, size: int) -> _Section:
    """One row for each word, in order, with `<s>` and `</s>` as one."""
    words = section.words[:, 0]
    logp = np.full(size, _UNSEEN * _LN_10, np.float32)
    np.maximum.at(logp, words, section.logp)
    backoff = np.bincount(words, section.backoff, size).astype(np.float32)
    return _Section(np.arange(size, dtype=np.int32)[:, None], logp, backoff)


def _assemble(sections: list[_Section]) -> NGrams:
    """Sort the n-grams into a trie. Where pruning left out a context or suffix, restore it."""
    sections = [_without_crossings(section) for section in sections]
    for order in reversed(range(1, len(sections))):
        longer, own = sections[order].words, sections[order - 1]
        sections[order - 1] = _with_blanks(own, np.vstack([longer[:, 1:], longer[:, :-1]]))
    sections[-1] = _with_blanks(sections[-1], sections[-1].words[:0])
    first = offsets_of([1] + [len(section.logp) for section in sections])
    contexts = [np.zeros(first[2], np.int64)]
    for shorter, longer_section, base in zip(sections, sections[1:], first[1:], strict=False):
        found = np.searchsorted(_keys(shorter.words), _keys(longer_section.words[:, :-1]))
        contexts.append(base + found)
    context = np.concatenate(contexts).astype(np.int32)
    word = np.concatenate([[0]] + [each.words[:, -1] for each in sections]).astype(np.int32)
    logp = np.concatenate([[0]] + [each.logp for each in sections]).astype(np.float32)
    backoff = np.concatenate([[0]] + [each.backoff for each in sections]).astype(np.float32)
    ngrams = NGrams(first, word, context, np.zeros_like(word), logp, backoff)
    find_suffixes(ngrams)
    for order in range(2, ngrams.order + 1):
        blanks = first[order] + np.flatnonzero(np.isnan(logp[ngrams.of_order(order)]))
        logp[blanks] = backoff[context[blanks]] + logp[ngrams.suffix[blanks]]
    return ngrams


def _without_crossings(section: _Section) -> _Section:
    """Drop n-grams that run across a sentence boundary, such as `<s> <s> a`: none is ever used."""
    kept = (section.words[:, 1:-1] != BOUNDARY).all(axis=1)
    return _Section(*(column[kept] for column in section))


def _with_blanks(section: _Section, needed: Ints) -> _Section:
    """The section sorted, with those of `needed` that it lacks, which get NaN as `logp`."""
    words = np.vstack([section.words, needed])
    _, rows = np.unique(_keys(words), return_index=True)
    logp = np.pad(section.logp, (0, len(needed)), constant_values=np.nan)
    return _Section(words[rows], logp[rows], np.pad(section.backoff, (0, len(needed)))[rows])


def _keys(words: Ints) -> np.ndarray:
    """Each row as a string of bytes that sorts as the row does."""
    return np.ascontiguousarray(words, ">i4").view(f"S{4 * words.shape[1]}").ravel()
