"""Steps: pieces of work that are functions of their inputs.

A system only describes its steps. Naming, storing and running them is the campaign's job.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationInfo

from systems.threads import Cluster, Cores, Progress, silent


class Settings(BaseModel):
    """A table of the campaign file. Unknown keys are errors; docstrings document the keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


@dataclass(frozen=True)
class InputFile:
    """A user's file. A step depends on its contents and encoding, not on where it lies."""

    path: Path
    encoding: str = "utf-8"
    steady: bool = True
    """Whether it is an error for the file to change while a step reads it."""


@dataclass(frozen=True)
class Origin:
    """Where settings were written. Pass it to pydantic as the validation context."""

    folder: Path
    encoding: str = "utf-8"


def _path(value: object, info: ValidationInfo) -> Path:
    if not isinstance(value, str | Path):
        raise ValueError("write a path, in quotes")
    if isinstance(info.context, Origin):
        return (info.context.folder / Path(value).expanduser()).absolute()
    return Path(value)


def _input_file(value: object, info: ValidationInfo) -> InputFile:
    if isinstance(value, InputFile):
        return value
    path = _path(value, info)
    # Settings that a finished run stored have no origin, and their files may be gone.
    if not isinstance(info.context, Origin):
        return InputFile(path)
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return InputFile(path, info.context.encoding)


File = Annotated[
    InputFile, PlainValidator(_input_file), PlainSerializer(lambda file: str(file.path))
]
"""The type of a setting that names a file, relative to the campaign file's folder."""

Location = Annotated[Path, PlainValidator(_path), PlainSerializer(str)]
"""The type of a setting that is a path, resolved in the same way but neither checked nor hashed."""


@dataclass
class Work:
    """What a running step is given. Its result must not depend on threads, memory or cluster."""

    folder: Path
    """Empty at first, and renamed into place when the step returns."""
    threads: int = 1
    memory: int = 2**32
    """The bytes that the step may use."""
    progress: Progress = silent
    facts: dict[str, Any] = field(default_factory=dict)
    """JSON values that the step reports. They are stored with it, for tables and the report."""
    cluster: Cluster | None = None
    scratch: Path | None = None
    """Where large temporary files go, if not to the system's folder for them."""

    @property
    def cores(self) -> Cores:
        """For `in_threads`, if the work is fit to leave this machine."""
        return self.cluster or self.threads


@dataclass(frozen=True, eq=False)
class Step:
    """A call of `function(work, **arguments)` that fills `work.folder`.

    Arguments are JSON values, `Settings`, `InputFile`s and other steps, also inside lists, tuples
    and dicts. The function receives each step as the `Path` of its finished folder, and all else
    as given. It is a module-level function, so that another process can find it.
    """

    label: str
    """For people, such as "align words". It is no part of the step's identity."""
    function: Callable[..., None]
    arguments: Mapping[str, Any]
    version: int = 1
    """Raised when a change of code changes the result."""
    resource: str | None = None
    """Something that only one step may use at a time. It is no part of the step's identity."""
