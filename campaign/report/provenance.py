"""How a run was made: its data, its systems and their settings, and what each step cost."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from campaign.report.model import Setup
from campaign.results import Results, StepSummary
from campaign.running.sizes import data_tables
from campaign.tables import Column, Table


def provenance(results: Results) -> list[Table]:
    return [*data_tables(results).values(), _steps(results.steps)]


def setups(results: Results) -> list[Setup]:
    return [
        Setup(
            f"{task.id}, {system.name}",
            system.description,
            dict(_flatten({"kind": system.kind, **system.settings})),
        )
        for task in results.tasks
        for system in task.systems
    ]


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, json.dumps(_public(key, value), ensure_ascii=False)


def _public(key: str, value: object) -> object:
    """The page is for passing on. Arguments can hold passwords, and paths show private folders."""
    if isinstance(value, list):
        shown = [value[0], "…"] if key == "command" and len(value) > 1 else value
        return [_public("", each) for each in shown]
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value


def _steps(steps: list[StepSummary]) -> Table:
    rows: list[list[str | float]] = [
        [step.title, step.seconds, step.cpu_seconds, step.peak_memory / 2**20] for step in steps
    ]
    columns = [
        Column("Step"),
        Column("Time (s)", ",.1f"),
        Column("CPU time (s)", ",.1f"),
        Column("Peak memory (MB)", ",.0f"),
    ]
    cpu = sum(step.cpu_seconds for step in steps)
    machines = "; ".join(dict.fromkeys(step.machine for step in steps))
    return Table("Steps", columns, rows, [f"{cpu:,.0f} s of CPU time in all, on {machines}."])
