"""A folder on the command line stands for the files in it."""

from collections.abc import Sequence
from pathlib import Path

from campaign.console import tell
from sgm import InputError


def files_in(paths: Sequence[Path], but: Sequence[Path]) -> list[Path]:
    """`paths`, with each folder replaced by its files, other than hidden ones and `but`."""
    left_out = {path.resolve() for path in but}
    listed = {path: _listed(path, left_out) if path.is_dir() else [path] for path in paths}
    empty = [folder for folder, files in listed.items() if not files]
    if len(empty) == len(listed):
        raise InputError("the folder holds no outputs; name the files", empty[0])
    for folder in empty:
        tell("warning", f"{folder}: the folder holds no outputs")
    return [file for path in paths for file in listed[path]]


def _listed(folder: Path, left_out: set[Path]) -> list[Path]:
    visible = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    for inner in filter(Path.is_dir, visible):
        tell("note", f"{inner} is a folder, and is not searched; name it too if it holds outputs")
    return [path for path in visible if not path.is_dir() and path.resolve() not in left_out]
