"""Campaign files, their plans and runs, reports, and the command line.

`run` and `load_system` are imported when first used, so that commands start fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from campaign.shadowing import prefer_own_packages

if TYPE_CHECKING:
    from campaign.api import load_system, run

__all__ = ["load_system", "run"]

prefer_own_packages()


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'campaign' has no attribute {name!r}")
    return getattr(import_module("campaign.api"), name)
