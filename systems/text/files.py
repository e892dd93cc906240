"""The files of a folder of prepared text."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from sgm import read_parallel
from systems.step import InputFile

SOURCE, TARGET = "source.txt", "target.txt"
LINES = "lines.npy"
"""For each line that was kept, its number from 0 in the task's corpora, taken end to end."""
CLEANING = "cleaning.json"
"""The number of lines left out for each reason."""
KNOWN_WORDS = "known.json"
"""For the source and the target, the count of each Chinese word that stays whole."""


def read_corpus(files: Sequence[InputFile]) -> Iterator[tuple[str, ...]]:
    """The lines of a user's line-parallel files, side by side."""
    encodings = {file.path: file.encoding for file in files}
    return read_parallel(*(file.path for file in files), encoding=encodings)


@contextmanager
def writing(folder: Path, names: Sequence[str]) -> Iterator[list[TextIO]]:
    with ExitStack() as files:
        yield [
            files.enter_context((folder / name).open("w", encoding="utf-8", newline="\n"))
            for name in names
        ]


def file_text(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])


def count_lines(folder: Path) -> int:
    return len(np.load(folder / LINES, mmap_mode="r"))


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False).encode())
