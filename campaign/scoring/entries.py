"""Reading the systems' outputs, and naming them so that no two are confused."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from campaign.scoring.folders import files_in
from campaign.scoring.selection import Selection
from sgm import InputError, SegmentSet, read_outputs


class Entry(NamedTuple):
    """One system's translation of the scored segments. `output` is the set as it was read."""

    name: str
    texts: list[str]
    output: SegmentSet


def output_files(paths: Sequence[Path], primary: bool, others: Sequence[Path]) -> list[Path]:
    """The files, where a folder stands for all in it but `others`. A primary run is so named."""
    files = files_in(paths, others)
    if primary:
        files = [file for file in files if "primary" in file.name.lower()]
        if not files:
            raise InputError("no file has `primary` in its name; rename them, or drop --primary")
    return files


def read_entries(
    files: Sequence[Path], selection: Selection, encoding: str
) -> tuple[list[Entry], list[InputError]]:
    """The outputs that can be scored, and what is wrong with the others."""
    matched: list[tuple[SegmentSet, list[str]]] = []
    faults = []
    for file in files:
        outputs = []
        try:
            outputs = read_outputs(file, encoding)
        except InputError as fault:
            faults.append(fault)
        for output in outputs:
            try:
                matched.append((output, selection.match(output)))
            except InputError as fault:
                faults.append(fault)
    names = _distinct_names([output for output, _ in matched])
    entries = [
        Entry(name, texts, output) for name, (output, texts) in zip(names, matched, strict=True)
    ]
    return entries, faults


def _distinct_names(outputs: Sequence[SegmentSet]) -> list[str]:
    """Outputs that share a name gain their site, or else their file's name or path, or a number."""
    labels: list[Callable[[SegmentSet], str]] = [
        lambda output: output.site,
        lambda output: Path(output.path).name,
        lambda output: output.path,
    ]
    names = []
    for number, output in enumerate(outputs, 1):
        group = [other for other in outputs if other.name == output.name]
        telling = (
            label(output)
            for label in labels
            if all(map(label, group)) and len(set(map(label, group))) == len(group)
        )
        names.append(f"{output.name} ({next(telling, number)})" if len(group) > 1 else output.name)
    return names
