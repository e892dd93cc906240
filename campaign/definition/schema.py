"""The keys of a campaign file."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, PositiveInt, model_validator

from sgm import InputError
from sgm.lines import require_encoding
from sgm.model import Dialect
from systems.step import Settings

Table = dict[str, Any]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
Seeds = Annotated[int, Field(ge=1, le=100)]


def _known_encoding(name: str) -> str:
    try:
        require_encoding(name, "")
    except InputError as error:
        raise ValueError(str(error)) from None
    return name


Encoding = Annotated[str, AfterValidator(_known_encoding)]


class Rules(Settings):
    """Keys that stand at the top of the file, and in a task that differs."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    protocol: Literal["cwmt", "nist", "wmt", "iwslt05"] = "cwmt"
    metrics: tuple[str, ...] = ()
    dialect: Dialect | None = None
    year: int | None = None
    primary: str | None = None
    export: bool = False


class TaskTable(Rules):
    source: Identifier
    target: Identifier
    code: Identifier | None = None
    corpora: tuple[str, ...] | None = None
    years: dict[str, int] = Field(default_factory=dict)
    systems: dict[str, Table] = Field(default_factory=dict)


class SystemTable(Settings):
    """The keys that every system has. All others are settings of its kind."""

    kind: str
    tasks: tuple[str, ...] | None = None
    sets: tuple[str, ...] | None = None
    submit: bool = True


class StudyTable(Settings):
    title: str = ""
    base: str
    changes: dict[str, Table] = Field(default_factory=dict)
    grid: dict[str, Any] = Field(default_factory=dict)
    baseline: str | None = None
    cumulative: bool = False
    ranked: bool = False
    tasks: tuple[str, ...] | None = None
    sets: tuple[str, ...] | None = None
    needs: tuple[Literal["monolingual", "segmented"], ...] = ()
    metrics: tuple[str, ...] = ()
    cased: bool | None = None
    seeds: Seeds | None = None

    @model_validator(mode="after")
    def _varies_one_way(self) -> Self:
        if bool(self.changes) == bool(self.grid):
            raise ValueError("give either `changes` or `grid`")
        if self.grid and self.cumulative:
            raise ValueError("a grid cannot be cumulative")
        if self.baseline not in (None, next(iter(self.changes), None)):
            raise ValueError("`baseline` must be the label of the first of `changes`")
        return self


class Factor(Settings):
    study: str
    row: str | None = None


class RankingTable(Settings):
    title: str = ""
    factors: dict[str, Factor]


class SampleTable(Settings):
    """How the Tatoeba sample is dealt out."""

    tasks: tuple[str, ...]
    parallel: dict[Identifier, PositiveInt]
    monolingual: Annotated[int, Field(ge=0)] = 0
    dev: PositiveInt
    test: PositiveInt


class CampaignFile(Rules):
    name: Identifier | None = None
    title: str = ""
    site: Annotated[str, Field(min_length=1, max_length=60)] = "site"
    data: str | None = None
    encoding: Encoding = "utf-8"
    encodings: dict[str, Encoding] = Field(default_factory=dict)
    seeds: Seeds = 1
    tasks: Annotated[dict[Identifier, TaskTable], Field(min_length=1)]
    systems: Annotated[dict[str, Table], Field(min_length=1)]
    studies: dict[Identifier, StudyTable] = Field(default_factory=dict)
    rankings: dict[Identifier, RankingTable] = Field(default_factory=dict)
    sample: SampleTable | None = None
