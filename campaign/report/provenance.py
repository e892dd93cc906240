"""How a run was made: its data, its systems and their settings, and what each step cost."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from campaign.results import Results, StepSummary, TaskSummary
from campaign.running.sizes import data_tables
from campaign.tables import Column, Table


def provenance(results: Results) -> list[Table]:
    data = data_tables(results).values()
    return [*data, _systems(results), *map(_settings, results.tasks), _steps(results.steps)]


def _systems(results: Results) -> Table:
    rows = [
        [task.id, system.name, system.role, system.description]
        for task in results.tasks
        for system in task.systems
        if system.role != "variant"
    ]
    columns = [Column("Task"), Column("System"), Column("Role"), Column("Description")]
    return Table("Systems", columns, rows, grouped=True)


def _settings(task: TaskSummary) -> Table:
    """The first system of each kind in full, and the others where they differ from it."""
    firsts: dict[str, tuple[str, dict[str, str]]] = {}
    rows = []
    for system in task.systems:
        settings = dict(_flatten(system.settings))
        first, base = firsts.setdefault(system.kind, (system.name, settings))
        if first == system.name:
            lines = {"kind": system.kind} | settings
        else:
            lines = {"extends": first} | {k: v for k, v in settings.items() if base.get(k) != v}
        rows.append([system.name, "; ".join(f"{key} = {value}" for key, value in lines.items())])
    return Table(f"Settings: {task.id}", [Column("System"), Column("Settings")], rows)


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, Mapping) and value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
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
