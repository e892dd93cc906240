"""From lists of n-grams, as other toolkits write them, to a trie."""

from typing import NamedTuple

import numpy as np

from systems.arrays import Floats, Ints, offsets_of
from systems.corpus import BOUNDARY
from systems.lm.ngrams import NGrams, find_suffixes


class Section(NamedTuple):
    """The n-grams of one order."""

    words: Ints
    """One row an n-gram."""
    logp: Floats
    backoff: Floats


def assemble(sections: list[Section]) -> NGrams:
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


def _without_crossings(section: Section) -> Section:
    """Drop n-grams that run across a sentence boundary, such as `<s> <s> a`: none is ever used."""
    kept = (section.words[:, 1:-1] != BOUNDARY).all(axis=1)
    return Section(*(column[kept] for column in section))


def _with_blanks(section: Section, needed: Ints) -> Section:
    """The section sorted, with those of `needed` that it lacks, which get NaN as `logp`."""
    words = np.vstack([section.words, needed])
    _, rows = np.unique(_keys(words), return_index=True)
    logp = np.pad(section.logp, (0, len(needed)), constant_values=np.nan)
    return Section(words[rows], logp[rows], np.pad(section.backoff, (0, len(needed)))[rows])


def _keys(words: Ints) -> np.ndarray:
    """Each row as a string of bytes that sorts as the row does."""
    return np.ascontiguousarray(words, ">i4").view(f"S{4 * words.shape[1]}").ravel()
