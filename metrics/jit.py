"""The decorators that compile kernels. No other module configures Numba.

`kernel` marks a function that Python calls. `routine`, `leaf` and `inline` mark those that kernels
call; called from Python, they run as the plain functions that they are.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parent.parent
_OWN_IMPORT = re.compile(rb"^from ((?:metrics|systems)\.[\w.]+) import", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, and cache it. It runs without the GIL."""
    home = user_cache_path("mt-campaign") / "kernels"
    variant = "-checked" if numba.config.BOUNDSCHECK else ""
    users_choice = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(home / (_fingerprint(function.__module__) + variant))
    try:
        compiler = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = users_choice


def routine(function: Function) -> Function:
    """A part of a kernel that may allocate and return arrays."""
    return _part(function)


def leaf(function: Function) -> Function:
    """A part of a kernel that neither allocates nor returns arrays, so it counts no references."""
    return _part(function, _nrt=False)


def inline(function: Function) -> Function:
    """A short `leaf` in a hot loop, compiled into its callers."""
    return _part(function, _nrt=False, forceinline=True)


def _part(function: Function, **options: bool) -> Function:
    register_jitable(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    return function


@cache
def _fingerprint(module: str) -> str:
    """A hash of a module and of all that it imports from this project.

    Numba's own cache notices a change only in the kernel's file, not in those of its callees.
    """
    sources: dict[str, bytes] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        path = _ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.exists():
            sources[name] = path.read_bytes()
            pending += [found.decode() for found in _OWN_IMPORT.findall(sources[name])]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:16]
