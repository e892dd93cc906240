"""The array types of the kernels, and named tuples of arrays on disk."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import call
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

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

_ALIGNMENT = 64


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


def parked(arrays: Arrays, folder: Path | None) -> Arrays:
    """The same, mapped from a temporary file that lasts as long as they do. Tuples may nest."""

    def write(array: NDArray[Any]) -> Callable[[], NDArray[Any]]:
        start = file.seek(-file.tell() % _ALIGNMENT, os.SEEK_CUR)
        file.write(array.tobytes())
        return lambda: np.ndarray(array.shape, array.dtype, mapped, start)

    with TemporaryFile(dir=folder) as file:  # Only one, as each map holds a file open.
        views = _map_nested(write, arrays)
        mapped = np.memmap(file, np.uint8, "c", shape=file.truncate())
    return _map_nested(call, views)


def _map_nested(function: Callable[[Any], Any], arrays: Arrays) -> Arrays:
    return arrays._make(
        _map_nested(function, cast(Any, each)) if isinstance(each, tuple) else function(each)
        for each in arrays
    )


@contextmanager
def writing_array(
    path: Path, dtype: DTypeLike, row: tuple[int, ...] = ()
) -> Iterator[Callable[[NDArray[Any]], None]]:
    """Write what `np.save` would, through a function that appends some rows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    header = npy.header_data_from_array_1_0(np.empty((0, *row), dtype))
    lengths: list[int] = []

    def append(rows: NDArray[Any]) -> None:
        file.write(np.ascontiguousarray(rows, dtype).data)
        lengths.append(len(rows))

    with path.open("wb") as file:
        npy.write_array_header_1_0(file, header)  # NumPy leaves room in it for any length.
        yield append
        file.seek(0)
        npy.write_array_header_1_0(file, header | {"shape": (sum(lengths), *row)})


def blank_arrays(
    kind: type[Arrays], folder: Path | None, **layouts: tuple[tuple[int, ...], DTypeLike]
) -> Arrays:
    """Zeros of a shape and type for each field. With a `folder`, they are its mapped files."""
    if folder is None:
        return kind._make(np.zeros(*layouts[name]) for name in kind._fields)
    folder.mkdir(parents=True, exist_ok=True)
    return kind._make(_blank_file(folder / f"{name}.npy", *layouts[name]) for name in kind._fields)


def _blank_file(path: Path, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    array = np.asarray(npy.open_memmap(path, "w+", dtype, shape))
    if hasattr(os, "posix_fallocate"):  # Else a full disk would show as a crash at some store.
        with path.open("r+b") as file:
            os.posix_fallocate(file.fileno(), 0, path.stat().st_size)
    return array
