"""Scores and significance as JSON. Systems stay in the order in which they were given."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.scoring.comparison import Comparison, Key
from campaign.scoring.scoreboard import Scoreboard, Unit
from sgm import Segment

Record = dict[str, Any]


def score_record(board: Scoreboard, units: Sequence[Unit], segments: Sequence[Segment]) -> Record:
    def parts(system: str, unit: Unit) -> list[Record]:
        return [
            {**labels, "scores": scores} for labels, scores in board.parts(system, unit, segments)
        ]

    systems = [
        {"name": system, "scores": board.scores(system)}
        | {f"{unit}s": parts(system, unit) for unit in units}
        for system in board.results
    ]
    return {"systems": systems, "signatures": dict(board.signatures)}


def add_comparison(record: Record, comparison: Comparison) -> None:
    for system in record["systems"]:
        name = system["name"]
        system["intervals"] = _of(name, comparison.intervals)
        system["p_bootstrap"] = _of(name, comparison.bootstrap)
        system["p_randomisation"] = _of(name, comparison.randomisation)
        tests = _of(name, comparison.sign_tests)
        system["sign_tests"] = {other: test._asdict() for other, test in tests.items()}
    record.update(baseline=comparison.baseline, **comparison.draws._asdict())


def _of(system: str, figures: Mapping[Key, Any]) -> Record:
    return {key: figure for (owner, key), figure in figures.items() if owner == system}
