"""Finding our `metrics`, `sgm` and `systems` in a folder that has its own.

Python looks first in a script's folder, in the current one under `-m`, and on PYTHONPATH. Our
users often keep a `metrics.py` there.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_PACKAGES = ("metrics", "sgm", "systems")
_HOME = Path(__file__).resolve().parent.parent


def prefer_own_packages() -> None:
    """Move folders that would hide our packages to the end of `sys.path`, which workers inherit."""
    for name in _PACKAGES:
        if origin := _foreign(getattr(sys.modules.get(name), "__spec__", None)):
            raise ImportError(f"campaign needs the name {name!r} for itself; rename {origin}")
    sys.path.sort(key=_hides_a_package)


def _hides_a_package(folder: str) -> bool:
    return any(_foreign(PathFinder.find_spec(name, [folder])) for name in _PACKAGES)


def _foreign(module: ModuleSpec | None) -> str | None:
    """The module's file, unless it is ours. A folder of data has none, and hides nothing."""
    origin = module.origin if module else None
    return origin if origin and Path(origin).resolve().parent.parent != _HOME else None
