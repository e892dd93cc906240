"""A run folder, and the list of the files in it that runs wrote.

No file is overwritten or deleted unless it is on that list and still as it was written.
"""

import hashlib
import io
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from filelock import FileLock, Timeout
from pydantic import AfterValidator, BaseModel

from campaign.execution.digests import Digests, Remembered
from campaign.execution.store import Store
from sgm import InputError

FORMAT = 1
MANIFEST, RESULTS, REPORT, STEPS = "run.json", "results.json", "report.html", "steps"
_LOCK, _DRAFT, _EDITED = ".campaign-lock", ".campaign-draft", "edited"

Content = bytes | Path


def _stays_inside(name: str) -> str:
    if Path(name).anchor or ".." in Path(name).parts:
        raise ValueError(f"{name} is outside the run folder")
    return name


_Inside = Annotated[str, AfterValidator(_stays_inside)]


class StoredSystem(BaseModel):
    """What it takes to load a finished system."""

    kind: str
    settings: dict[str, Any]
    model: dict[str, str]
    """The names of the steps that it needs."""


class StoredTask(BaseModel):
    state: str = ""
    """A hash of all that the task's files were made from."""
    systems: dict[str, StoredSystem] = {}


class Manifest(BaseModel):
    campaign_run_format: int = FORMAT
    files: dict[_Inside, str] = {}
    """The SHA-256 of each file outside `steps`."""
    tasks: dict[str, StoredTask] = {}
    steps: list[str] | None = None
    """Those that the last run used; None if it was interrupted."""
    digests: Remembered = {}


class RunFolder:
    def __init__(self, path: Path):
        self.path = path
        self.manifest = self._read_manifest()
        self.digests = Digests(self.manifest.digests)
        self.store = Store(path / STEPS, self.digests)

    @classmethod
    def existing(cls, path: Path) -> "RunFolder":
        if not (path / MANIFEST).is_file():
            raise InputError(f"is not a run folder, as it has no {MANIFEST}", path)
        return cls(path)

    @classmethod
    @contextmanager
    def locked(cls, path: Path, say: Callable[[str], None]) -> Iterator["RunFolder"]:
        """The folder, made if need be, once no other process is working in it."""
        cls(path)  # Refuses a folder that is not ours before anything is put in it.
        path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for another run in {path} to end.")
            lock.acquire()
        try:
            yield cls(path)
        finally:
            lock.release()

    def save(self) -> None:
        self.manifest.digests = self.digests.remembered
        self._write(MANIFEST, self.manifest.model_dump_json(indent=1).encode())

    def holds(self, name: str, content: Content | None = None) -> bool:
        """Whether a run wrote this file, with this content if it is given, and it is unchanged."""
        path, written = self.path / name, self.manifest.files.get(name)
        if not written or not path.is_file() or self.digests.of(path) != written:
            return False
        return content is None or self._digest(content) == written

    def require_free(self, *names: str) -> None:
        for name in names:
            if name not in self.manifest.files and os.path.lexists(self.path / name):
                message = "no run wrote this, so none may replace it; move it, or change --out"
                raise InputError(message, self.path / name)

    def withdraw(self, keep: Callable[[str], bool], say: Callable[[str], None]) -> None:
        """Delete files that runs wrote. One that was edited since is moved aside instead."""
        for name in [name for name in self.manifest.files if not keep(name)]:
            path = self.path / name
            if self.holds(name):
                path.unlink()
            elif path.is_file():
                say(f"{path} was edited, so it is kept as {self._set_aside(name)}.")
            del self.manifest.files[name]
            for parent in PurePosixPath(name).parents[:-1]:
                with suppress(OSError):
                    (self.path / parent).rmdir()

    def publish(self, files: Mapping[str, Content]) -> None:
        """Write files that are new, having listed them first, so that a crash orphans none."""
        new = {name: content for name, content in files.items() if name not in self.manifest.files}
        self.require_free(*new)
        self.manifest.files |= {name: self._digest(content) for name, content in new.items()}
        self.save()
        for name, content in new.items():
            self._write(name, content)
            self.digests.note(self.path / name, self.manifest.files[name])
        self.save()

    def _read_manifest(self) -> Manifest:
        path = self.path / MANIFEST
        if not path.exists():
            return Manifest()
        try:
            fields = json.loads(path.read_bytes())
            if (found := fields["campaign_run_format"]) == FORMAT:
                return Manifest.model_validate(fields)
        except (ValueError, KeyError, TypeError):
            cure = f"change --out; finished work is reused if you move `{STEPS}` there"
            raise InputError(f"is damaged, or no run wrote it; {cure}", path) from None
        message = f"the run has format {found}, and this version reads format {FORMAT}"
        raise InputError(f"{message}; upgrade mt-campaign", path)

    def _write(self, name: str, content: Content) -> None:
        draft, path = self.path / _DRAFT, self.path / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            source = content.open("rb") if isinstance(content, Path) else io.BytesIO(content)
            with source, draft.open("wb") as file:
                shutil.copyfileobj(source, file)
                if name == MANIFEST:  # All else can be made again after a power cut.
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            cure = "finished steps are kept, so run again once that is mended"
            raise InputError(f"cannot be written: {error.strerror}; {cure}", path) from None

    def _set_aside(self, name: str) -> Path:
        places = (self.path / _EDITED / str(number) / name for number in count(1))
        place = next(place for place in places if not os.path.lexists(place))
        place.parent.mkdir(parents=True, exist_ok=True)
        return (self.path / name).rename(place)

    def _digest(self, content: Content) -> str:
        if isinstance(content, Path):
            return self.digests.of(content)
        return hashlib.sha256(content).hexdigest()
