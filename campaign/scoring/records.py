"""Scores and significance as JSON. Systems stay in the order in which they were given."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.scoring.comparison import Comparison, Key
from campaign.scoring.request import Outcome
from campaign.scoring.scoreboard import Unit

Record = dict[str, Any]


def score_record(outcome: Outcome, units: Sequence[Unit] = ()) -> Record:
    board, segments = outcome.board, outcome.test_set.segments

    def parts(system: str, unit: Unit) -> list[Record]:
        return [
            {**labels, "scores": scores} for labels, scores in board.parts(system, unit, segments)
        ]

    systems = [
        {"name": system, "scores": board.scores(system)}
        | {f"{unit}s": parts(system, unit) for unit in units}
        for system in board.results
    ]
    problems = {"problems": outcome.problems} if outcome.problems else {}
    return {"systems": systems, "signatures": dict(board.signatures), **problems}


def comparison_record(outcome: Outcome, comparison: Comparison) -> Record:
    record = score_record(outcome)
    for system, (name, _, output) in zip(record["systems"], outcome.entries, strict=True):
        tests = _of(name, comparison.sign_tests)
        system.update(
            site=output.site,
            file=output.path,
            intervals=_of(name, comparison.intervals),
            p_bootstrap=_of(name, comparison.bootstrap),
            p_randomisation=_of(name, comparison.randomisation),
            sign_tests={other: test._asdict() for other, test in tests.items()},
        )
    return {**record, "baseline": comparison.baseline, **comparison.draws._asdict()}


def _of(system: str, figures: Mapping[Key, Any]) -> Record:
    return {key: figure for (owner, key), figure in figures.items() if owner == system}
