"""Hashes of values and of files' contents."""

import hashlib
import json
import os
import time
from pathlib import Path

Remembered = dict[str, tuple[str, str]]
"""For the path of a large file, its state on disk and its digest."""

LARGE = 2**24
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
        self._earlier = remembered or {}
        self.remembered: Remembered = {}

    def of(self, path: Path) -> str:
        if not _is_worth_remembering(path):
            return digest_of_file(path)
        key, state = str(path.absolute()), state_of(path)
        known = self.remembered.get(key) or self._earlier.get(key)
        self.remembered[key] = (
            known if known and known[0] == state else (state, digest_of_file(path))
        )
        return self.remembered[key][1]


def _is_worth_remembering(path: Path) -> bool:
    # Windows keeps no time of change, and a second write within a clock tick would go unseen.
    status = path.stat()
    settled = time.time() - status.st_ctime > SETTLED_SECONDS
    return os.name == "posix" and settled and status.st_size >= LARGE
