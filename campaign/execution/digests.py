"""Hashes of values and of files' contents."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import TypeAdapter

from metrics.cache import cache_folder

Remembered = dict[str, tuple[str, str]]
"""For the path of a large file, its state on disk and its digest."""

LARGE = 2**20
SETTLED_SECONDS = 3


def digest_of_value(value: object) -> str:
    """The SHA-256 of a JSON value."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def state_of(path: Path) -> str:
    """A stamp that every write changes, even one that restores the modification time."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Digests:
    """The digests of files. A large file is read again only if it was touched."""

    def __init__(self, remembered: Remembered | None = None):
        self._known = dict(remembered or {})

    @property
    def remembered(self) -> Remembered:
        return {path: known for path, known in self._known.items() if Path(path).exists()}

    def of(self, path: Path) -> str:
        key, state = str(path.absolute()), _stamp(path)
        if (known := self._known.get(key)) and known[0] == state:
            return known[1]
        # A second write within a tick of the file system's clock would go unseen.
        settled = time.time() - path.stat().st_ctime > SETTLED_SECONDS
        digest = digest_of_file(path)
        if settled and _is_worth_remembering(path):
            self._known[key] = state, digest
        return digest

    def note(self, path: Path, digest: str) -> None:
        """Remember the digest of a file that this run has just written."""
        if _is_worth_remembering(path):
            self._known[str(path.absolute())] = _stamp(path), digest


@contextmanager
def noted_in_cache(folder: Path, known: Remembered) -> Iterator[Digests]:
    """For a folder that is only read. What was moved or copied into it is then hashed only once."""
    notes = cache_folder("digests") / f"{digest_of_value(str(folder.absolute()))[:20]}.json"
    form = TypeAdapter(Remembered)
    with suppress(OSError, ValueError):
        known = known | form.validate_json(notes.read_bytes())
    digests = Digests(known)
    yield digests
    if digests.remembered != known:
        with suppress(OSError):
            notes.write_bytes(form.dump_json(digests.remembered))


def _stamp(path: Path) -> str:
    """It also tells a file from another that was moved into its place."""
    return f"{state_of(path)} {path.stat().st_ino}"


def _is_worth_remembering(path: Path) -> bool:
    """Windows keeps no time of change."""
    return os.name == "posix" and path.stat().st_size >= LARGE
