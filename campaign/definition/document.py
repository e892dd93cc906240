"""A campaign file's TOML, with `--set` laid over it, and errors that point into it."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from campaign.definition.schema import Table
from sgm import InputError, read_lines
from systems.step import Origin

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]

MAX_SIZE = 2**20


def built_in() -> dict[str, Path]:
    """The campaign files that come with the package, by name."""
    folder = Path(str(files("campaign.definition")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def merge(base: Table, changes: Table) -> Table:
    """`base` with `changes` laid over it, table by table. Other values are replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged


def nest(keys: Sequence[str], value: Any) -> Any:
    """`value` inside a table for each of `keys`."""
    return reduce(lambda inner, key: {key: inner}, reversed(keys), value)


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := get_close_matches(word, known, n=1):
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(known)}" if known else "there are none"


@dataclass(frozen=True)
class Document:
    name: str
    """What the user called it."""
    folder: Path
    """Against which its paths are resolved."""
    lines: list[str]
    table: Table

    def validate(self, model: type[Model], table: Table, place: Place = ()) -> Model:
        """`table`, which stands at `place`, as a `model`. All its faults are raised together."""
        origin = Origin(self.folder, str(self.table.get("encoding", "utf-8")))
        try:
            return model.model_validate(table, context=origin)
        except ValidationError as error:
            faults = [
                self.error((*place, *fault["loc"]), _explain(model, fault))
                for fault in error.errors()
            ]
            raise InputError("\n".join(map(str, faults))) from None

    def error(self, place: Place, message: str) -> InputError:
        keys = [str(key) for key in place if key != "[key]"]
        return InputError(f"{'.'.join(keys)}: {message}", self.name, self._line(keys))

    def require(self, names: Iterable[str], known: Iterable[str], what: str, place: Place) -> None:
        """Raise unless each of `names` is `known`."""
        known = list(known)
        for name in names:
            if name not in known:
                raise self.error(place, f"there is no {what} {name!r}; {suggestion(name, known)}")

    def _line(self, keys: list[str]) -> int | None:
        """The first line by which each of `keys` has been written, in their order."""
        remaining = list(keys)
        for number, line in enumerate(self.lines, 1):
            words = [word.strip("\"'") for word in re.findall(r"""#.*|"[^"]*"|[\w-]+""", line)]
            while remaining and remaining[0] in words:
                words = words[words.index(remaining.pop(0)) + 1 :]
            if keys and not remaining:
                return number
        return None


def read_document(campaign: str, overrides: Sequence[str] = ()) -> Document:
    """A built-in campaign or a TOML file, with each `KEY=VALUE` of `overrides` applied."""
    path = built_in().get(campaign, Path(campaign))
    if path.is_dir():
        path /= "campaign.toml"
    if not path.is_file():
        cure = f"give a TOML file or one of {', '.join(built_in())}"
        raise InputError(f"there is no such campaign file; {cure}", path)
    if path.stat().st_size > MAX_SIZE:
        raise InputError(f"a campaign file has at most {MAX_SIZE:,} bytes; is this one?", path)
    lines = list(read_lines(path))
    try:
        table = tomllib.loads("\n".join(lines))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}", path) from None
    table = reduce(merge, map(_override, overrides), table)
    if campaign in built_in():
        return Document(campaign, Path.cwd(), lines, table)
    return Document(str(path), path.absolute().parent, lines, table)


def _override(assignment: str) -> Table:
    """A line of TOML, in which a string needs no quotes."""
    key, equals, value = assignment.partition("=")
    quoted = '"' + "".join(f"\\U{ord(character):08x}" for character in value) + '"'
    for line in (assignment, f"{key}={quoted}") if equals else ():
        try:
            return tomllib.loads(line)
        except (tomllib.TOMLDecodeError, RecursionError):
            continue
    raise InputError(f"--set {assignment!r}: write KEY=VALUE, as in systems.phrase.lm.order=4")


def _explain(model: type[BaseModel], fault: Any) -> str:
    match fault["type"]:
        case "extra_forbidden":
            *outer, key = fault["loc"]
            return f"unknown setting; {suggestion(key, _keys_at(model, outer))}"
        case "missing":
            return "this setting is required"
        case "string_pattern_mismatch":
            return "use only letters, digits, '-' and '_'"
        case "value_error":
            return str(fault["ctx"]["error"])
        case "model_type" | "dict_type":
            return f"should be a table of settings, not {fault['input']!r}"
        case "tuple_type":
            return f"should be a list in square brackets, not {fault['input']!r}"
    return f"{fault['msg'].removeprefix('Input ')}, not {fault['input']!r}"


def _keys_at(model: type[BaseModel], place: list[str | int]) -> list[str]:
    for key in place:
        if key in model.model_fields:
            model = _model_inside(model.model_fields[str(key)].annotation) or model
    return list(model.model_fields)


def _model_inside(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_inside, get_args(annotation))), None)
