"""The array types of the kernels, and named tuples of arrays on disk."""

from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from metrics.sentences import offsets_of as offsets_of
from metrics.sentences import ranges

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Shorts = NDArray[np.int16]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Flags = NDArray[np.bool_]
Records = NDArray[Any]
Record = Any

Arrays = TypeVar("Arrays", bound=NamedTuple)


def record(**fields: str) -> np.dtype[np.void]:
    """The type of an array of records, with fields aligned as a compiler would."""
    return np.dtype(list(fields.items()), align=True)


def between(starts: Longs, ends: Longs) -> Longs:
    """The numbers from each start up to its end, joined."""
    return ranges(starts, ends - starts)


def save_arrays(arrays: NamedTuple, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays._asdict().items():
        np.save(folder / f"{name}.npy", array)


def load_arrays(kind: type[Arrays], folder: Path) -> Arrays:
    return kind._make(load_array(folder / f"{name}.npy") for name in kind._fields)


def load_array(path: Path) -> NDArray[Any]:
    """Map a file into memory, copy-on-write: a read-only array would compile every kernel anew."""
    return np.asarray(np.load(path, mmap_mode="c"))
