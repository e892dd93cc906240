"""Filling the run folder with all that is current, and with nothing else."""

from typing import NamedTuple

from campaign.console import say
from campaign.definition.campaign import Campaign
from campaign.execution.digests import digest_of_value
from campaign.execution.graph import Node
from campaign.results import Failure, Results
from campaign.running.folder import REPORT, RESULTS, Content, RunFolder, StoredSystem, StoredTask
from campaign.running.page import report_page
from campaign.running.plan import SystemPlan, TaskPlan
from campaign.running.submissions import Submissions
from campaign.running.tables import campaign_tables
from campaign.tables import SUFFIXES, Column, Table, render
from systems.kind import OUTPUT


class Export(NamedTuple):
    task: str
    set: str
    system: str
    node: Node


def withdraw_outdated(folder: RunFolder, campaign: Campaign, plans: list[TaskPlan]) -> None:
    """Remove what the coming steps will outdate, so that no crash leaves it looking current."""
    manifest = folder.manifest
    manifest.steps = None
    if busy := {plan.id for plan in plans if not all(goal.record for goal in plan.wanted)}:
        now = {plan.id: _stored_task(campaign, plan) for plan in plans}
        settled = {task for task in now.keys() - busy if manifest.tasks.get(task) == now[task]}
        folder.withdraw(lambda name: _task_of(name) in settled, say)
        manifest.tasks = now
    folder.save()


def publish(
    folder: RunFolder,
    campaign: Campaign,
    plans: list[TaskPlan],
    results: Results,
    exports: list[Export],
) -> list[Table]:
    """Write outputs, submissions, tables, results and the report. Returns the tables."""
    files: dict[str, Content] = {r.output: folder.path / r.step / OUTPUT for r in results.results}
    for plan, task in zip(plans, results.tasks, strict=True):
        files |= Submissions(results, task, plan.loaded, campaign.file.site).make(folder.path)
    for export in exports:
        files |= _export_files(export, folder, results)
    tables = campaign_tables(results)
    for name, table in tables.items():
        files |= _table_files(name, table, results.note)
    files[RESULTS] = f"{results.model_dump_json(indent=1)}\n".encode()

    def is_current(name: str) -> bool:
        if name == REPORT:
            return folder.holds(REPORT) and same_results
        return name in files and folder.holds(name, files[name])

    same_results = folder.holds(RESULTS, files[RESULTS])
    folder.withdraw(is_current, say)
    folder.manifest.tasks = {plan.id: _stored_task(campaign, plan) for plan in plans}
    folder.manifest.steps = [step.name for step in results.steps]
    folder.publish(files)
    if not folder.holds(REPORT):
        folder.publish({REPORT: report_page(results, plans, folder.path)})
    return list(tables.values())


def _task_of(name: str) -> str | None:
    """The task of a file such as `outputs/TASK/SET/NAME`."""
    parts = name.split("/")
    return parts[1] if len(parts) > 2 else None


def _export_files(export: Export, folder: RunFolder, results: Results) -> dict[str, Content]:
    if not (record := export.node.record):
        failure = Failure(task=export.task, system=export.system, error=str(export.node.error))
        results.failures.append(failure)
        return {}
    step = folder.store.folder / record.name
    return {f"exports/{export.task}/{export.set}/{name}": step / name for name in record.files}


def _table_files(name: str, table: Table, note: str) -> dict[str, Content]:
    tables = dict.fromkeys(SUFFIXES, table)
    if note:  # CSV has no place for a table's notes, and this one must not be lost.
        rows = [[*row, note] for row in table.rows]
        tables["csv"] = table._replace(columns=[*table.columns, Column("Note")], rows=rows)
    return {
        f"tables/{name}{SUFFIXES[as_]}": render(each, as_).encode() for as_, each in tables.items()
    }


def _stored_task(campaign: Campaign, plan: TaskPlan) -> StoredTask:
    finished = {
        name: system
        for name, system in plan.systems.items()
        if system.outputs and all(node.record for node in system.goals)
    }
    steps = {name: [node.name for node in system.goals] for name, system in finished.items()}
    rules = plan.loaded.definition.table.model_dump(mode="json")
    return StoredTask(
        state=digest_of_value([campaign.file.site, rules, steps]),
        systems={name: _stored_system(system) for name, system in finished.items()},
    )


def _stored_system(system: SystemPlan) -> StoredSystem:
    return StoredSystem(
        kind=system.entry.kind,
        settings=system.entry.settings,
        model={part: str(node.name) for part, node in system.model.items()},
    )
