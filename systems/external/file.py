"""The `file` kind: output that was made elsewhere."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationInfo, model_validator

from sgm import InputError, SegmentSet, match, read_outputs
from sgm.markup import one_line
from sgm.reader import from_lines, only
from systems.kind import System, Task, Text, Translator, write_output
from systems.step import InputFile, Location, Origin, Step, Work


class OutputFile(System):
    path: Location
    """Plain text or a submission of any dialect. `{task}` and `{set}` stand for their names."""
    encoding: str = "utf-8"
    description: str = "Translations made elsewhere and entered as a file."

    @model_validator(mode="before")
    @classmethod
    def _inherit_encoding(cls, table: dict[str, object], info: ValidationInfo) -> object:
        origin = info.context
        return {"encoding": origin.encoding, **table} if isinstance(origin, Origin) else table

    def output(self, task: Task, text: Text) -> Step:
        path = Path(str(self.path).replace("{task}", task.id).replace("{set}", text.name))
        if not path.is_file():
            cure = "add it, or limit the system with `sets` and `tasks`"
            raise InputError(f"there is no such output for the set {text.name!r}; {cure}", path)
        source = text.frame or from_lines(text.source, text.name)
        arguments = {"file": InputFile(path, self.encoding), "source": source}
        return Step(f"read {path.name}", take_output, arguments)

    def load(self, folders: Mapping[str, Path], threads: int) -> Translator:
        raise InputError("a system of the kind `file` is only its outputs, and cannot translate")

    def describe(self) -> str:
        return self.description


def take_output(work: Work, file: InputFile, source: SegmentSet) -> None:
    texts = match(only(read_outputs(file.path, file.encoding)), source)
    write_output(work.folder, map(one_line, texts))
