"""Pickling a function so that its large arrays reach other workers through the shared folder."""

import io
import pickle
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numba.extending import is_jitted

from systems.arrays import load_array

LARGE = 2**18


def pack(function: object, scratch: Path) -> bytes:
    """The pickle holds while `scratch` is there."""
    with io.BytesIO() as stream:
        _Packer(stream, scratch).dump(function)
        return stream.getvalue()


class _Packer(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, scratch: Path):
        super().__init__(stream)
        self._scratch, self._saved = scratch, 0

    def reducer_override(self, value: Any) -> Any:
        if is_jitted(value):  # Numba's own pickle of a kernel would be compiled anew.
            return resolve_name, (f"{value.__module__}:{value.__qualname__}",)
        if type(value) is np.ndarray and value.nbytes >= LARGE and not value.dtype.hasobject:
            return load_array, (_file_of(value) or self._save(value),)
        return NotImplemented

    def _save(self, array: np.ndarray) -> Path:
        self._saved += 1
        path = self._scratch / f"{self._saved}.npy"
        np.save(path, array)
        return path


def _file_of(array: np.ndarray) -> Path | None:
    """The file that `load_array` mapped, if this is the whole of it."""
    mapped = array.base
    if not (isinstance(mapped, np.memmap) and str(mapped.filename).endswith(".npy")):
        return None
    whole = not isinstance(mapped.base, np.ndarray)
    same = array.__array_interface__ == mapped.__array_interface__
    return Path(str(mapped.filename)) if whole and same else None
