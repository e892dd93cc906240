"""Looking words up in a stored vocabulary of millions, without making a string of each."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from metrics.jit import kernel
from systems.arrays import Ints, Longs, Records
from systems.table import EMPTY, find, mix, new_table

ABSENT = -1


class Vocabulary:
    """What `save_vocabulary` wrote."""

    def __init__(self, folder: Path):
        self._text = (folder / "vocabulary.txt").read_bytes()
        self._starts, keys = _lines(self._text)
        self._table = new_table(len(keys))
        _enter(self._table, keys)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def words(self, ids: Ints) -> list[str]:
        spans = zip(self._starts[ids].tolist(), self._starts[ids + 1].tolist(), strict=True)
        return [self._text[start : end - 1].decode() for start, end in spans]

    def ids(self, words: Sequence[str]) -> Ints:
        """The id of each word, or `ABSENT`."""
        ids = np.empty(len(words), np.int32)
        _look_up(self._table, _lines("\n".join(words).encode(errors="surrogatepass"))[1], ids)
        return ids


class Numbering(defaultdict[str, int]):
    """The ids of the words looked up so far. Those that the vocabulary lacks follow its own."""

    def __init__(self, vocabulary: Vocabulary):
        self._vocabulary = vocabulary
        self._added: list[str] = []

    def __missing__(self, word: str) -> int:
        [number] = self._vocabulary.ids([word]).tolist()
        if number == ABSENT:
            number = len(self._vocabulary) + len(self._added)
            self._added.append(word)
        return self.setdefault(word, number)

    def words(self, ids: Ints) -> list[str]:
        """`ids` are in ascending order."""
        stored, added = np.split(ids, [np.searchsorted(ids, len(self._vocabulary))])
        new = [self._added[number] for number in added - len(self._vocabulary)]
        return self._vocabulary.words(stored) + new


def _lines(text: bytes) -> tuple[Longs, Longs]:
    """Where each line starts and where one more would, and the key of each."""
    starts = np.zeros(text.count(b"\n") + 2, np.int64)
    keys = np.empty(len(starts) - 1, np.int64)
    _scan(np.frombuffer(text + b"\n", np.uint8), starts, keys)
    return starts, keys


@kernel
def _scan(text: NDArray[np.uint8], starts: Longs, keys: Longs) -> None:
    line = key = 0
    for position, byte in enumerate(text):
        key = mix(key, byte)
        if byte == ord("\n"):
            keys[line], starts[line + 1] = key, position + 1
            line, key = line + 1, 0


@kernel
def _enter(table: Records, keys: Longs) -> None:
    for number, key in enumerate(keys):
        slot = table[find(table, key)]
        slot.key, slot.value = key, number


@kernel
def _look_up(table: Records, keys: Longs, ids: Ints) -> None:
    for index in range(len(ids)):
        slot = table[find(table, keys[index])]
        ids[index] = ABSENT if slot.key == EMPTY else slot.value
