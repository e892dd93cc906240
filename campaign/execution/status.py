"""A running step's progress. It is told through a file, so that the step may run anywhere."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Status(NamedTuple):
    done: int = 0
    total: int = 0
    compiling: int = 0
    """How many kernels are being compiled."""


def read_status(path: Path) -> Status | None:
    """What a step's meter last wrote, unless it is writing just now."""
    try:
        done, total, compiling = map(int, path.read_bytes().split())
    except (OSError, ValueError):
        return None
    return Status(done, total, compiling)


def write_status(path: Path, status: Status) -> None:
    with suppress(OSError):
        path.write_bytes(b"%d %d %d" % status)
