"""The tables of a campaign."""

from campaign.results import Results, TaskSummary
from campaign.running.columns import Cells, meteor_notes, metric_column
from campaign.running.gains import gain_tables
from campaign.running.sizes import data_tables
from campaign.tables import Cell, Column, Table


def campaign_tables(results: Results) -> dict[str, Table]:
    """Every table that has rows, by the stem of its files, with the results last."""
    tables = data_tables(results) | gain_tables(results)
    tables |= {f"results-{task.id}": _results_table(results, task) for task in results.tasks}
    notes = [results.note] if results.note else []
    return {
        name: table._replace(notes=[*table.notes, *notes])
        for name, table in tables.items()
        if table.rows
    }


def _results_table(results: Results, task: TaskSummary) -> Table:
    roles = {system.name: system.role for system in task.systems}
    of_studies = {n for study in results.studies for row in study.rows for n in row.systems}
    shown = [
        result
        for result in results.results
        if result.task == task.id
        and result.scores
        and not (roles[result.system] == "variant" and result.system in of_studies)
    ]
    signatures = next((each.signatures for each in task.sets if each.signatures), {})
    rows: list[Cells] = [
        [
            result.set,
            Cell(result.system, "†" if roles[result.system] == "primary" else ""),
            *map(result.scores.get, signatures),
        ]
        for result in shown
    ]
    return Table(
        f"{results.title}, {task.id}: results",
        [Column("Set"), Column("System"), *(metric_column(task, name) for name in signatures)],
        rows,
        notes=["† The primary system.", *meteor_notes(signatures)],
        grouped=True,
    )
