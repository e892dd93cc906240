"""The model of `results.json`. Paths are relative to the run folder, with forward slashes."""

from typing import Any, Literal

from pydantic import BaseModel


class Result(BaseModel):
    """One system's translation of one set."""

    task: str
    set: str
    system: str
    scores: dict[str, float]
    """Empty for a blind set."""
    output: str
    step: str
    """The folder of the step that made the output, where `derivations.jsonl` may lie."""
    decoding_seconds: float
    submission: str | None = None


class SetSummary(BaseModel):
    name: str
    segments: int
    references: int
    """The most that any segment has; 0 for a blind set."""
    in_training: int | None = None
    """How many of its source segments occur in the training text, if that was counted."""
    signatures: dict[str, str] = {}


class SystemSummary(BaseModel):
    name: str
    kind: str
    role: Literal["primary", "contrast", "variant"]
    """A variant exists for a comparison, and is not submitted."""
    description: str
    settings: dict[str, Any]
    facts: dict[str, Any]
    """What its steps reported, such as "corpus", "cleaning", "lm", "curve" and "weights"."""
    steps: list[str]


class TaskSummary(BaseModel):
    id: str
    source_language: str
    target_language: str
    protocol: str
    metric: str
    """The ranking metric."""
    sets: list[SetSummary]
    systems: list[SystemSummary]


class Gain(BaseModel):
    """A row's score in one metric, and how it differs from that of the row's baseline."""

    score: float
    """The mean over tuning seeds."""
    spread: float | None
    """The standard deviation over tuning seeds, if there are several."""
    gain: float
    relative: float | None
    """The gain as a fraction of the baseline's score, unless that is 0."""
    interval: tuple[float, float]
    """The 95% interval of the gain."""
    p: float


class StudyRow(BaseModel):
    label: str
    systems: list[str]
    """One for each tuning seed."""
    baseline: str | None
    """The label of the row that this one is measured against; None for a baseline."""
    point: list[str] = []
    """In a grid, the row's value on each axis."""
    gains: dict[str, Gain]
    """By metric. The first is the one that the study is judged by."""
    decoding_seconds: float


class StudyResult(BaseModel):
    """One study on one set."""

    name: str
    title: str
    task: str
    set: str
    axes: list[str] = []
    """In a grid, the settings that vary."""
    ranked: bool = False
    """Whether its table lists the rows by their gain."""
    signatures: dict[str, str]
    rows: list[StudyRow]


class RankedFactor(BaseModel):
    label: str
    study: str
    row: StudyRow


class Ranking(BaseModel):
    """Rows of several studies on one set, the greatest relative gain first."""

    name: str
    title: str
    task: str
    set: str
    factors: list[RankedFactor]


class StepSummary(BaseModel):
    name: str
    title: str
    seconds: float
    cpu_seconds: float
    peak_memory: int
    """In bytes."""
    machine: str


class Failure(BaseModel):
    task: str
    system: str
    error: str


class Results(BaseModel):
    format: Literal[1] = 1
    campaign: str
    title: str
    note: str = ""
    """What a reader must know about the data, such as that it is the sample."""
    notices: list[str] = []
    """What steps want the user to know, such as that a model was pruned to fit."""
    versions: dict[str, str]
    results: list[Result]
    tasks: list[TaskSummary]
    studies: list[StudyResult]
    rankings: list[Ranking] = []
    failures: list[Failure]
    steps: list[StepSummary]
