"""What a kind of system provides, and what it is told about a task."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from sgm.errors import InputError
from sgm.model import SegmentSet
from systems.step import InputFile, Settings, Step

Translator = Callable[[Sequence[str]], list[str]]

OUTPUT = "output.txt"
"""The file in which an output step leaves its final text: UTF-8, one line a segment."""
CANDIDATES = "candidates.json"
"""Where it may leave a list of `Candidate`s for each segment, for combining systems."""
DERIVATIONS = "derivations.jsonl"
"""Where it may leave the rules behind each translation, for the report."""


class Candidate(NamedTuple):
    """One of a system's translations of a segment. Their probabilities sum to one."""

    text: str
    probability: float


Proposer = Callable[[Sequence[str]], list[list[Candidate]]]


def write_output(folder: Path, lines: Iterable[str]) -> None:
    """Write `OUTPUT` in the folder of a step."""
    (folder / OUTPUT).write_bytes("".join(f"{line}\n" for line in lines).encode())


@dataclass(frozen=True)
class Bitext:
    """A line-parallel corpus."""

    group: str
    """The name of its folder, such as "news", by which a system can choose it."""
    source: InputFile
    target: InputFile


@dataclass(frozen=True)
class Text:
    """The segments of a set. Systems see the references of the dev set only."""

    name: str
    source: tuple[str, ...]
    references: tuple[tuple[str, ...], ...] = ()
    """For each segment, the references that it has."""
    frame: SegmentSet | None = field(default=None, compare=False)
    """The segments' ids, for lining up a file made elsewhere. No part of a step's identity."""


@dataclass(frozen=True)
class Development:
    """A dev set, and how to score it."""

    source: tuple[str, ...]
    references: tuple[tuple[str, ...], ...]
    protocol: str
    language: str
    metric: str


@dataclass(frozen=True)
class Task:
    """A direction of translation, and the data that systems may learn from."""

    id: str
    source_language: str
    target_language: str
    protocol: str
    metric: str
    """The ranking metric, toward which systems tune."""
    parallel: tuple[Bitext, ...] = ()
    monolingual: tuple[InputFile, ...] = ()
    """Text in the target language."""
    segmented: tuple[InputFile, ...] = ()
    """Chinese text with spaces between its words."""
    dev: Text | None = None
    systems: Mapping[str, "System"] = field(default_factory=dict)
    """The task's systems by name, for a system that builds on others."""
    only_sets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each of those that is limited to some sets, their names."""
    memory: int = 24 * 10**9
    """The bytes that the whole run may use, and so that a finished model must fit in."""

    def development(self) -> Development:
        """What to tune on. Raises `InputError` if there is nothing."""
        if self.dev is None or not any(self.dev.references):
            message = f"task {self.id} has no dev set with references to tune on"
            raise InputError(f"{message}; add dev-src and dev-ref to its folder")
        scoring = self.protocol, self.target_language, self.metric
        return Development(self.dev.source, self.dev.references, *scoring)


class System(Settings):
    """A kind of system. Its fields are its settings in the campaign file.

    `output` and `model` do no work. They raise `InputError` if the task lacks what they need.
    """

    @abstractmethod
    def output(self, task: Task, text: Text) -> Step:
        """The step that translates `text` into `OUTPUT`."""

    def model(self, task: Task) -> dict[str, Step]:
        """The steps whose folders `load` needs, by name."""
        return {}

    @abstractmethod
    def load(self, folders: Mapping[str, Path], threads: int) -> Translator:
        """The finished system, ready for new text."""

    def load_proposer(self, folders: Mapping[str, Path], threads: int) -> Proposer:
        """`load`, for a system that is combined with others."""
        translate = self.load(folders, threads)
        return lambda lines: [[Candidate(text, 1.0)] for text in translate(lines)]

    def reseeded(self, offset: int) -> Self:
        """The same system with its tuning seed raised by `offset`, if it has one."""
        return self

    @abstractmethod
    def describe(self) -> str:
        """The method and its settings in a sentence or two, for a submission."""

    def overlap(self, task: Task, text: Text) -> Step | None:
        """The step that reports as "overlap" how many segments of `text` are "in_training"."""
        return None

    def export(self, task: Task, text: Text) -> Step | None:
        """The step that writes the intermediate files behind `output` as text, if there are any."""
        return None
