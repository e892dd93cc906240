"""Remembering what becomes of the words of a corpus."""

from collections.abc import Callable

CAPACITY = 1 << 18


class Memo(dict[str, str]):
    """The results of a function, all forgotten when they grow too many. Threads may share it.

    Over millions of words, `lru_cache` spends most of its time on keeping its order.
    """

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, text: str) -> str:
        if len(self) >= CAPACITY:
            self.clear()
        self[text] = result = self._function(text)
        return result

    def each(self, line: str) -> str:
        """The line with the function applied to all that stands between its spaces."""
        return " ".join(map(self.__getitem__, line.split()))
