"""What a worker must have in common with the machine that started the run."""

import hashlib
import os
import platform
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Self

from campaign.execution.errors import ClusterError

SAME_ENVIRONMENT = "start the workers in the environment of the run"

_PACKAGES = ("campaign", "metrics", "sgm", "systems")
_LIBRARIES = ("numba", "numpy", "opencc", "pypinyin", "regex", "rjieba", "sacrebleu")
"""Those on whose versions results depend."""


@dataclass(frozen=True)
class Setting:
    run: str
    """Tells one run from another."""
    versions: dict[str, str]
    directory: Path
    """Where relative paths start."""
    draft: Path
    sizes: dict[Path, int]
    """Of the user's files that the step reads."""

    @classmethod
    def here(cls, run: str, draft: Path, inputs: Iterable[Path]) -> Self:
        sizes = {path.absolute(): _size(path) for path in inputs}
        return cls(run, _versions(), Path.cwd(), draft, sizes)

    def adopt(self) -> None:
        """Make this process fit to do a part of the step, or raise `ClusterError`."""
        worker = f"a worker on {platform.node()}"
        for name, wanted in self.versions.items():
            if (found := _versions().get(name)) != wanted:
                fault = f"{worker} has {name} {found}, and the run has {wanted}"
                raise ClusterError(f"{fault}; {SAME_ENVIRONMENT}")
        cure = "keep it on a file system that all workers share, under the same path"
        if not os.access(self.draft, os.W_OK):
            raise ClusterError(f"{worker} cannot write this folder; {cure}", self.draft.parent)
        for path, size in self.sizes.items():
            if _size(path) != size:
                raise ClusterError(f"{worker} lacks this file or has another; {cure}", path)
        with suppress(OSError):  # No input is under a folder that is not there.
            os.chdir(self.directory)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else -1


@cache
def _versions() -> dict[str, str]:
    """Ours is a hash of the code, which changes more often than its number."""
    root = Path(__file__).parents[3]
    files = sorted(path for package in _PACKAGES for path in (root / package).rglob("*.py"))
    code = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {"Python": python, "mt-campaign": code} | {name: version(name) for name in _LIBRARIES}
