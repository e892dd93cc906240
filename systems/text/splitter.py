"""Splitting Chinese words that training seldom or never saw into words that it knows."""

import math
import re
from collections.abc import Mapping

from systems.text.memo import Memo
from systems.text.normalizer import HAN

CHINESE_WORD = re.compile(f"[{HAN}]+")
_LONGEST_PART = 8
_NO_NUMBERS = (
    *("一起", "一定", "一直", "一样", "一般", "一切"),
    *("十分", "万一", "万分", "统一", "唯一"),
)
"""Words that stay whole, because their parts would be translated as numbers."""


def known_words(counts: Mapping[str, int], min_count: int) -> dict[str, int] | None:
    """The Chinese words that stay whole, with their counts. None if all do.

    Two characters need `min_count`, three need its square and more its cube: a long word is
    mostly a compound, which loses little by being split.
    """
    if not min_count:
        return None
    return {
        word: count
        for word, count in counts.items()
        if count >= min_count ** min(len(word) - 1, 3) and CHINESE_WORD.fullmatch(word)
    }


class Splitter:
    """Cuts each unknown word into its most probable known parts, down to single characters."""

    def __init__(self, known: Mapping[str, int] | None) -> None:
        """`known` is as `known_words` gives it."""
        self._is_on = known is not None
        self._known = dict.fromkeys(_NO_NUMBERS, 1) | dict(known or {})
        self._log_total = math.log(sum((known or {}).values()) + 2)
        self._splits = Memo(self._split)

    def __call__(self, line: str) -> str:
        """The line has a space between its tokens, and so has the result."""
        return self._splits.each(line) if self._is_on else line

    def _split(self, token: str) -> str:
        if len(token) == 1 or token in self._known or not CHINESE_WORD.fullmatch(token):
            return token
        return " ".join(self._parts(token) if len(token) > 2 else token)

    def _parts(self, word: str) -> list[str]:
        # For each prefix of the word: the cost of its best split, and where the last part starts.
        best = [(0.0, 0)]
        for end in range(1, len(word) + 1):
            best.append(
                min(
                    (best[start][0] + self._cost(word[start:end]), start)
                    for start in range(max(0, end - _LONGEST_PART), end)
                    if start == end - 1 or word[start:end] in self._known
                )
            )
        parts, end = [], len(word)
        while end:
            start = best[end][1]
            parts.append(word[start:end])
            end = start
        return parts[::-1]

    def _cost(self, part: str) -> float:
        return self._log_total - math.log(self._known.get(part, 0.5))
