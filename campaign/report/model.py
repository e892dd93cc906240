"""What a report shows. All text is raw: the page escapes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from campaign.tables import Table
from metrics import Protocol, Result
from metrics.significance import SAMPLES, SEED
from sgm import EvaluationSet


@dataclass(frozen=True)
class Entrant:
    """One system's translation of one set."""

    name: str
    outputs: Sequence[str]
    """In the order of the set's segments."""
    results: Mapping[str, Result]
    """By metric, the ranking metric first."""
    role: Literal["primary", "contrast", "variant"] = "contrast"
    """A variant belongs to a study. It can be put side by side, but is not in the ranking."""
    derivations: Path | None = None
    """A file with a line of JSON for each segment, as docs/report.md describes."""


@dataclass(frozen=True)
class Comparison:
    """The systems, one at least, that were scored on one set."""

    title: str
    test_set: EvaluationSet
    protocol: Protocol
    entrants: Sequence[Entrant]
    signatures: Mapping[str, str]
    notes: Sequence[str] = ()
    samples: int = SAMPLES
    seed: int = SEED


@dataclass(frozen=True)
class Gains:
    """A table, and a bar for each row's value and interval in one of its columns."""

    table: Table
    column: int


@dataclass(frozen=True)
class HeatMap:
    """A table over a grid of settings, whose numbers are shaded on one scale."""

    table: Table


@dataclass(frozen=True)
class Tuning:
    title: str
    metric: str
    curve: Sequence[float]
    """The dev score after each round."""
    weights: Mapping[str, float]


@dataclass(frozen=True)
class Setup:
    """A system's method, and its settings as they would be written in a campaign file."""

    title: str
    description: str
    settings: Mapping[str, str]


@dataclass(frozen=True)
class Submission:
    set: str
    system: str
    path: str
    """From the report's folder, with forward slashes."""


@dataclass(frozen=True)
class Report:
    title: str
    comparisons: Sequence[Comparison]
    versions: Mapping[str, str]
    notes: Sequence[str] = ()
    failures: Sequence[str] = ()
    submissions: Sequence[Submission] = ()
    studies: Sequence[Table | Gains | HeatMap] = ()
    tunings: Sequence[Tuning] = ()
    setups: Sequence[Setup] = ()
    provenance: Sequence[Table] = ()
    """How it was made, besides setups, signatures and versions."""
