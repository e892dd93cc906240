"""Brackets without a partner, which a system leaves when it translates only one of a pair."""

from collections.abc import Sequence

_OPENERS = {")": "(", "）": "（", "》": "《", "】": "【"}


def stray_brackets(tokens: Sequence[str]) -> set[int]:
    """The positions of the brackets that nothing opens or closes."""
    strays: set[int] = set()
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENERS.values()}
    for position, token in enumerate(tokens):
        if token in waiting:
            waiting[token].append(position)
        elif token in _OPENERS and waiting[_OPENERS[token]]:
            waiting[_OPENERS[token]].pop()
        elif token in _OPENERS:
            strays.add(position)
    return strays.union(*waiting.values())
