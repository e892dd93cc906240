"""The encoding of each file of a data folder, as the campaign file gives it."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from sgm import InputError
from sgm.lines import read_blocks, require_encoding

_INSPECTED_BLOCKS = 200


@dataclass(frozen=True)
class Encodings:
    default: str = "utf-8"
    exceptions: Mapping[str, str] = field(default_factory=dict)
    """By patterns of paths in the data folder, with or without `.gz`. The last to match holds."""

    def of(self, path: Path, folder: Path) -> str:
        name = path.relative_to(folder).as_posix()
        matching = (
            encoding
            for pattern, encoding in self.exceptions.items()
            if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}.gz")
        )
        *_, encoding = self.default, *matching
        if name not in self.exceptions:
            cure = f'add "{name}" = "utf-8" to the table [encodings] of the campaign file'
            refuse_misreading(path, encoding, cure)
        return encoding


def refuse_misreading(path: Path, encoding: str, cure: str) -> None:
    """Read as GB18030 or the like, UTF-8 may raise no error and become nonsense."""
    require_encoding(encoding, str(path))
    if "utf-8" not in codecs.lookup(encoding).name and _shows_utf8(path):
        raise InputError(f"is UTF-8, but would be read as {encoding}; {cure}", path)


def _shows_utf8(path: Path) -> bool:
    """Whether the first text beyond ASCII is valid UTF-8, in a file that declares no encoding."""
    for block in islice(read_blocks(path), _INSPECTED_BLOCKS):
        if block.removeprefix(codecs.BOM_UTF8).startswith(b"<?xml"):
            break
        if not block.isascii():
            try:
                return not codecs.utf_8_decode(block)[0].isascii()
            except UnicodeDecodeError:
                break
    return False
