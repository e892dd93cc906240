"""The encoding of each file of a data folder, as the campaign file gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path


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
            for spelt in (pattern, f"{pattern}.gz")
            if fnmatchcase(name, spelt.replace("[", "[[]"))
        )
        *_, encoding = self.default, *matching
        return encoding
