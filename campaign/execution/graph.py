"""The graph of a run's steps, and what names a step.

A step's name is a hash of its function, version and arguments, in which a file or another step
stands for its contents. So a name is known once the steps before it have finished, and a step that
is redone with the same result leaves those after it alone.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from campaign.execution.digests import Digests, digest_of_value, state_of
from campaign.execution.store import Record
from systems.step import InputFile, Step


@dataclass(eq=False)
class Node:
    """A step, standing for all the steps that equal it, and what has become of it."""

    step: Step
    scope: str
    """The task that first asked for it."""
    needs: dict["Node", None] = field(default_factory=dict)
    files: dict[InputFile, str] = field(default_factory=dict)
    """The files that it reads, each with its state when it was hashed."""
    ingredients: dict[str, str] = field(default_factory=dict)
    """A short hash of each setting and input, by which a change can be named."""
    inputs: dict[str, str] = field(default_factory=dict)
    """What people call those ingredients that are files or steps."""
    name: str | None = None
    record: Record | None = None
    error: str | None = None

    @property
    def title(self) -> str:
        return f"{self.scope}: {self.step.label}"

    @property
    def facts(self) -> dict[str, Any]:
        return self.record.facts if self.record else {}

    @property
    def function(self) -> str:
        return function_name(self.step.function)


class Graph:
    """Nodes in an order in which each follows those that it needs."""

    def __init__(self, digests: Digests):
        self._digests = digests
        self._files: dict[Path, tuple[str, str]] = {}
        self._by_step: dict[Step, Node] = {}
        self._keys: dict[Node, str] = {}
        self._by_key: dict[str, Node] = {}

    @property
    def nodes(self) -> list[Node]:
        return list(self._keys)

    def add(self, step: Step, scope: str) -> Node:
        """The node of `step`, added with those that it needs unless an equal one is there."""
        if step not in self._by_step:
            node = Node(step, scope)
            for path, value in _leaves(step.arguments):
                if isinstance(value, Step):
                    node.needs[self.add(value, scope)] = None
                    node.inputs[path] = f"the result of {value.label!r}"
                elif isinstance(value, InputFile):
                    node.files[value] = self._file(value.path)[0]
                    node.inputs[path] = value.path.name
            key = digest_of_value(self._identity(node, self._keys))
            self._by_step[step] = self._by_key.setdefault(key, node)
            self._keys[self._by_key[key]] = key
        return self._by_step[step]

    def give_name(self, node: Node) -> str:
        """Name a node, all of whose needs are finished."""
        contents = {need: need.record.digest for need in node.needs if need.record}
        identity = self._identity(node, contents)
        node.ingredients = {path: digest_of_value(value)[:8] for path, value in identity.items()}
        node.name = digest_of_value(identity)[:20]
        return node.name

    def arguments(self, value: Any, steps: Path) -> Any:
        """`value` with each step replaced by its folder under `steps`."""
        if isinstance(value, Step):
            return steps / str(self._by_step[value].name)
        if isinstance(value, dict):
            return {key: self.arguments(item, steps) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(self.arguments(item, steps) for item in value)
        return value

    def _identity(self, node: Node, stand_ins: Mapping[Node, str]) -> dict[str, object]:
        identity: dict[str, object] = {"(code)": [node.function, node.step.version]}
        for path, value in _leaves(dict(sorted(node.step.arguments.items()))):
            if isinstance(value, Step):
                value = {"step": stand_ins[self._by_step[value]]}
            elif isinstance(value, InputFile):
                value = {"file": self._file(value.path)[1], "encoding": value.encoding}
            identity[path] = value
        return identity

    def _file(self, path: Path) -> tuple[str, str]:
        if path not in self._files:
            self._files[path] = (state_of(path), self._digests.of(path))
        return self._files[path]


def function_name(function: Callable[..., None]) -> str:
    return f"{function.__module__}:{function.__qualname__}"


def upstream(nodes: Iterable[Node]) -> list[Node]:
    """`nodes` and all that they need, each once and after its needs."""
    found: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node not in found:
            for need in node.needs:
                visit(need)
            found[node] = None

    for node in nodes:
        visit(node)
    return list(found)


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """The steps, files and JSON values inside `value`, each with its dotted path."""
    if isinstance(value, Step | InputFile) or _is_plain(value):
        yield path, value
    elif isinstance(value, Enum):
        yield path, value.name
    else:
        parts = list(_parts(value))
        if not parts:
            yield path, {}
        for key, part in parts:
            name = key if isinstance(key, str) and key.isidentifier() else repr(key)
            yield from _leaves(part, f"{path}.{name}" if path else name)


def _is_plain(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int | float)


def _parts(value: Any) -> Iterable[tuple[object, object]]:
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, list | tuple):
        return enumerate(value)
    if isinstance(value, BaseModel):
        return value
    if dataclasses.is_dataclass(value):
        names = (part.name for part in dataclasses.fields(value) if part.compare)
        return ((name, getattr(value, name)) for name in names)
    raise TypeError(
        f"a step cannot depend on a {type(value).__name__}: "
        "give JSON values, Settings, InputFiles and steps"
    )
