"""The folder of finished steps. A step appears there whole or not at all."""

import re
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from campaign.execution.digests import Digests, digest_of_file, digest_of_value

RECORD = "step.json"

_STEP = re.compile(r"[0-9a-f]{20}")
_DRAFT = re.compile(r"[0-9a-f]{20}\.draft-[0-9a-f]{32}")


class Cost(BaseModel):
    seconds: float
    cpu_seconds: float
    peak_memory: int
    """In bytes, of the worker process and its children. On Linux, mapped files do not count."""


class Record(BaseModel):
    """What is stored beside a step's files."""

    name: str
    title: str
    function: str
    ingredients: dict[str, str]
    facts: dict[str, Any]
    cost: Cost
    machine: str
    files: dict[str, str] = {}
    """The SHA-256 of each file."""
    seal: str = ""
    """A hash of all the above."""

    @cached_property
    def digest(self) -> str:
        """Stands for the step's contents in the names of the steps that use it."""
        return digest_of_value(self.files)

    def expected_seal(self) -> str:
        return digest_of_value(self.model_dump_json(exclude={"seal"}))


class Store:
    def __init__(self, folder: Path, digests: Digests | None = None):
        self.folder = folder.absolute()
        self._digests = digests or Digests()
        self.damaged: set[str] = set()
        """The names under which `find` met something other than an intact step."""

    def find(self, name: str) -> Record | None:
        """The record of a step, if all its files are there as they were written."""
        folder = self.folder / name
        record = _read_record(folder)
        if record and record.name == name and self._is_intact(folder, record):
            return record
        if folder.exists():
            self.damaged.add(name)
        return None

    def records(self) -> Iterator[Record]:
        """The records of all steps, whose files are not checked."""
        return filter(None, map(_read_record, self._folders(_STEP)))

    def new_draft(self, name: str) -> Path:
        """An empty folder in which to make a step."""
        draft = self.folder / f"{name}.draft-{uuid.uuid4().hex}"
        draft.mkdir(parents=True)
        return draft

    def keep(self, folder: Path, record: Record) -> Record:
        """Move a sealed folder into place, over any damaged step."""
        place = self.folder / record.name
        if place.exists():
            if twin := self.find(record.name):
                return twin
            shutil.rmtree(place)
        folder.rename(place)
        for file, digest in record.files.items():
            self._digests.note(place / file, digest)
        return record

    def remove_drafts(self) -> int:
        """Delete what interrupted steps left. Returns the bytes freed."""
        return sum(map(remove, self._folders(_DRAFT)))

    def remove_all_but(self, used: Collection[str]) -> list[int]:
        """Delete the steps that are not `used`. Returns the size of each."""
        return [remove(folder) for folder in self._folders(_STEP) if folder.name not in used]

    def _folders(self, pattern: re.Pattern[str]) -> list[Path]:
        return [path for path in self.folder.glob("*") if pattern.fullmatch(path.name)]

    def _is_intact(self, folder: Path, record: Record) -> bool:
        return all(
            (folder / file).is_file() and self._digests.of(folder / file) == digest
            for file, digest in record.files.items()
        )


def seal(folder: Path, record: Record) -> Record:
    """Complete `record` with the hashes of the files in `folder`, and write it beside them."""
    for copied in list(folder.rglob(RECORD)):
        if _read_record(copied.parent):  # It came with another step's files, and holds times.
            copied.unlink()
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    record.files = {path.relative_to(folder).as_posix(): digest_of_file(path) for path in paths}
    if RECORD in record.files:
        raise ValueError(f"a step may not write a file named {RECORD}")
    record.seal = record.expected_seal()
    (folder / RECORD).write_text(record.model_dump_json(indent=1), encoding="utf-8")
    return record


def _read_record(folder: Path) -> Record | None:
    try:
        record = Record.model_validate_json((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    return record if record.seal == record.expected_seal() else None


def remove(folder: Path) -> int:
    """Delete a folder, which a step may still be writing. Returns the bytes freed."""
    size = 0
    with suppress(OSError):
        size = sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())
    shutil.rmtree(folder, ignore_errors=True)
    return size
