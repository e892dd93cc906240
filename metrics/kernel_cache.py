"""A folder for the compiled kernels of each module, named by the code that went into them.

Numba's own cache notices a change only in a kernel's file, not in those of its callees. The name
does not depend on where the code is installed, so environments share what they have in common.
"""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from metrics.cache import cache_folder

KEPT_DAYS = 30

_ROOT = Path(__file__).parent.parent
# This module has no effect on compiled code, so imports of it are not followed.
_OWN_IMPORT = re.compile(
    r"^from ((?:metrics|systems)\b(?!\.kernel_cache)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE
)
_FOLDER = re.compile(r"[0-9a-f]{16}(-checked)?")


@cache
def kernel_folder(module: Path, compiler: str, checked: bool) -> Path:
    """The folder of a module's kernels, marked as used. Making a new one clears out old ones."""
    folder = cache_folder("kernels") / (fingerprint(module, compiler) + "-checked" * checked)
    try:
        os.utime(folder)
    except FileNotFoundError:
        remove_unused(folder.parent)
    return folder


def fingerprint(module: Path, compiler: str) -> str:
    """A hash of a module, of all that it imports from this project, and of what compiles it."""
    sources: dict[Path, str] = {}
    pending = [module]
    while pending:
        if (path := pending.pop()) not in sources:
            sources[path] = path.read_text(encoding="utf-8")
            pending += _imported(sources[path])
    return hashlib.sha256("\0".join([compiler, *sources.values()]).encode()).hexdigest()[:16]


def _imported(source: str) -> Iterator[Path]:
    for module, names in _OWN_IMPORT.findall(source):
        path = _ROOT.joinpath(*module.split("."))
        members = (path / f"{member}.py" for member in ["__init__", *re.findall(r"\w+", names)])
        yield from filter(Path.is_file, [path.with_suffix(".py"), *members])


def remove_unused(kernels: Path) -> None:
    """Delete the folders that no process has used for `KEPT_DAYS`.

    One that is still wanted costs only time: Numba compiles what it does not find.
    """
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for folder in kernels.iterdir():
        with suppress(OSError):
            if _FOLDER.fullmatch(folder.name) and folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)
