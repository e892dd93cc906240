"""The decorators that compile kernels. No other module configures Numba.

`kernel` marks a function that Python calls. `routine`, `leaf` and `inline` mark those that kernels
call; called from Python, they run as the plain functions that they are.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite.binding import get_host_cpu_name
from numba.core.caching import InTreeCacheLocator
from numba.extending import register_jitable

from metrics.kernel_cache import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, and cache it. It runs without the GIL."""
    users_choice = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_Locator.__name__}"
    try:
        compiler = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = users_choice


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


class _Locator(InTreeCacheLocator):  # type: ignore[misc]
    """Tells Numba to keep a kernel in its `kernel_folder`."""

    def __init__(self, function: Callable[..., Any], file: str):
        super().__init__(function, file)
        # The nodes of a cluster may share a home and differ in their processors.
        compiler = f"{numba.__version__} for {get_host_cpu_name()}"
        self._folder = kernel_folder(Path(file), compiler, bool(numba.config.BOUNDSCHECK))

    def get_cache_path(self) -> str:
        return str(self._folder)
