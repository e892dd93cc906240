"""Brackets and quotes without a partner, which a system leaves when it translates only one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from systems.text.normalizer import JOINER

Linked = tuple[str, int]
"""An output word, and the source position that it comes from, or -1."""

_BRACKETS = {"(": ")", "（": "）", "《": "》", "【": "】"}
_QUOTES = {"“": "”"}
_INNER_QUOTES = {"‘": "’"}
"""Only in Chinese and Japanese is ’ never an apostrophe."""
_ALL_QUOTES = _QUOTES | _INNER_QUOTES | {"《": "》"}


class Pairing(NamedTuple):
    spans: list[tuple[int, int]]
    """The positions of each opener and of its closer."""
    strays: list[int]


def pair_up(tokens: Sequence[str], closers: Mapping[str, str]) -> Pairing:
    """`closers` gives the partner of each opener."""
    pairing = Pairing([], [])
    waiting: dict[str, list[int]] = {closer: [] for closer in closers.values()}
    for position, token in enumerate(tokens):
        mark = token.strip(JOINER)
        if mark in closers:
            waiting[closers[mark]].append(position)
        elif waiting.get(mark):
            pairing.spans.append((waiting[mark].pop(), position))
        elif mark in waiting:
            pairing.strays.append(position)
    pairing.strays.extend(position for openers in waiting.values() for position in openers)
    return pairing


def balanced(source: Sequence[str], output: list[Linked], unspaced: bool) -> list[Linked]:
    """The output with its marks in pairs, unless those of the source are not."""
    if not pair_up(source, _BRACKETS).strays:
        output = _without_strays(output, _BRACKETS)
    if _strays(output, _QUOTES) and not pair_up(source, _QUOTES).strays:
        output = _requoted(output, pair_up(source, _ALL_QUOTES).spans)
    return _without_strays(output, _INNER_QUOTES) if unspaced else output


def _strays(output: list[Linked], closers: Mapping[str, str]) -> set[int]:
    return set(pair_up([word for word, _ in output], closers).strays)


def _without_strays(output: list[Linked], closers: Mapping[str, str]) -> list[Linked]:
    strays = _strays(output, closers)
    return [each for position, each in enumerate(output) if position not in strays]


def _requoted(output: list[Linked], spans: list[tuple[int, int]]) -> list[Linked]:
    """With quotes around the words that come from each quoted span of the source, and no others."""
    words = [each for each in output if each[0].strip(JOINER) not in ("“", "”")]
    extents: dict[tuple[int, int], tuple[int, int]] = {}
    quotation = _outermost(spans)
    for at, (_, link) in enumerate(words):
        if span := quotation.get(link):
            extents[span] = extents.get(span, (at,))[0], at + 1
    marks: dict[int, list[Linked]] = {}
    free = 0
    for (opener, closer), (start, end) in extents.items():
        if end > free:
            marks.setdefault(max(start, free), []).append(("“", opener))
            marks[end], free = [("”", closer)], end
    quoted = [each for at, word in enumerate(words) for each in (*marks.get(at, ()), word)]
    return quoted + marks.get(len(words), [])


def _outermost(spans: list[tuple[int, int]]) -> dict[int, tuple[int, int]]:
    """For each position inside any span, the first such span to open."""
    found: dict[int, tuple[int, int]] = {}
    reach = 0
    for opener, closer in sorted(spans):
        found |= dict.fromkeys(range(max(opener + 1, reach), closer), (opener, closer))
        reach = max(reach, closer)
    return found
