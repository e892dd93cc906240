"""The `command` kind: a program that turns lines into lines."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Any

from pydantic import Field

from sgm import InputError, decode_lines
from sgm.markup import one_line
from systems.kind import System, Task, Text, Translator, write_output
from systems.processes import kill_tree
from systems.step import File, InputFile, Location, Step, Work

_CALL = "call.json"
_ERROR_BYTES = 4000


class Command(System):
    command: Annotated[tuple[str, ...], Field(min_length=1)]
    """The program and its arguments, in which `{source}`, `{target}` and `{task}` are filled in."""
    files: tuple[File, ...] = ()
    """Files that it reads, besides those that are arguments."""
    writes: tuple[Location, ...] = ()
    """Files among the arguments that it writes, such as a log, and whose changes do not count."""
    folder: Annotated[Location, Field(validate_default=True)] = Path()
    """Where it runs."""
    timeout: Annotated[float, Field(gt=0, le=10**6)] = 3600
    """The seconds that it may take for one set."""
    description: str = ""

    def output(self, task: Task, text: Text) -> Step:
        call = self._call(task)
        name, *others = call["command"]
        program = _program(name, self.folder)
        files = [InputFile(program), *self._named_files(others), *self.files]
        arguments = {"call": call, "lines": text.source, "files": files}
        # Two programs at once might not fit on one GPU.
        return Step(
            f"run {program.name} on {text.name}", translate_set, arguments, resource="command"
        )

    def model(self, task: Task) -> dict[str, Step]:
        return {"call": Step("store the command", store_call, {"call": self._call(task)})}

    def load(self, folders: Mapping[str, Path], threads: int) -> Translator:
        return partial(run_program, **json.loads((folders["call"] / _CALL).read_bytes()))

    def describe(self) -> str:
        return self.description or f"An external program, {Path(self.command[0]).name}."

    def _call(self, task: Task) -> dict[str, Any]:
        values = {"source": task.source_language, "target": task.target_language, "task": task.id}
        command = list(self.command)
        for key, value in values.items():
            command = [argument.replace(f"{{{key}}}", value) for argument in command]
        return {"command": command, "folder": str(self.folder), "timeout": self.timeout}

    def _named_files(self, arguments: Sequence[str]) -> list[InputFile]:
        """The files among the arguments, such as a script, whether alone or after `--option=`."""
        names = (each.partition("=")[2] if each.startswith("-") else each for each in arguments)
        paths = (self.folder / name for name in names if self.folder / name not in self.writes)
        # Unlike Path.is_file, this does not raise on an argument too long to be a name.
        return [InputFile(path, steady=False) for path in filter(os.path.isfile, paths)]


def store_call(work: Work, call: dict[str, Any]) -> None:
    (work.folder / _CALL).write_text(json.dumps(call), encoding="utf-8")


def translate_set(
    work: Work, call: dict[str, Any], lines: Sequence[str], files: list[InputFile]
) -> None:
    """`files` are here so that the step runs again when one of them changes."""
    start = time.monotonic()
    write_output(work.folder, run_program(lines, **call))
    work.facts["search_seconds"] = time.monotonic() - start


def run_program(lines: Sequence[str], command: list[str], folder: str, timeout: float) -> list[str]:
    """What a program prints for `lines` on its standard input, both in UTF-8."""
    program = _program(command[0], Path(folder))
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        source.write("".join(f"{one_line(line)}\n" for line in lines).encode())
        source.seek(0)
        process = subprocess.Popen(
            [str(program), *command[1:]],
            stdin=source,
            stdout=output,
            stderr=errors,
            cwd=folder,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )
        if problem := _await(process, timeout):
            raise InputError(f"{program.name} {problem}{_last_words(errors)}")
        output.seek(0)
        translations = list(decode_lines(output, f"the output of {program.name}"))
        if len(translations) != len(lines):
            counts = f"printed {len(translations)} lines for {len(lines)} segments"
            cure = "it must print exactly one for each, and all else to standard error"
            raise InputError(f"{program.name} {counts}; {cure}{_last_words(errors)}")
    return [one_line(line) for line in translations]


def _program(name: str, folder: Path) -> Path:
    """A bare name is looked up on the PATH, and a path is relative to `folder`."""
    bare = Path(name).name == name
    if found := shutil.which(name if bare else folder / name):
        return Path(found).absolute()
    cure = f"for one in {folder}, write ./{name}" if bare else "check its path and permissions"
    raise InputError(f"there is no program {name!r} that can be run; {cure}")


def _await(process: subprocess.Popen[bytes], timeout: float) -> str | None:
    """Wait for a process, and say what went wrong with it."""
    try:
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        return f"did not finish in {timeout:g} seconds; raise its `timeout` if it needs more"
    finally:
        if process.poll() is None:
            kill_tree(process.pid)
            process.wait()
    return f"failed with status {status}" if status else None


def _last_words(errors: IO[bytes]) -> str:
    errors.seek(max(0, errors.seek(0, os.SEEK_END) - _ERROR_BYTES))
    text = errors.read().decode(errors="replace").strip()
    return f". Its standard error ends:\n{text}" if text else ""
