"""The tables of studies: gains over a baseline, and factors ranked by them."""

from collections.abc import Iterable

from campaign.definition.campaign import Campaign
from campaign.definition.schema import RankingTable
from campaign.results import Gain, Results, StudyResult, StudyRow, TaskSummary
from campaign.running.columns import meteor_notes, metric_column
from campaign.tables import Cell, Column, Table

Cells = list[Cell | str | float | None]

_GAIN_COLUMNS = [Column("Gain", "+.4f"), Column("Relative", "+.1%")]
_TEST_NOTE = "In brackets, the gain's 95% interval. * p < 0.05, ** p < 0.01, by paired bootstrap."


def study_tables(campaign: Campaign, results: Results) -> dict[str, Table]:
    """A table for each study and task, with a group of rows for each set."""
    tables = {}
    for task in results.tasks:
        for study in campaign.tasks[task.id].studies:
            if parts := [s for s in results.studies if (s.task, s.name) == (task.id, study.name)]:
                table = _study_table(task, parts, study.table.ranked, study.table.cumulative)
                tables[f"study-{study.name}-{task.id}"] = table
    return tables


def ranking_tables(campaign: Campaign, results: Results) -> dict[str, Table]:
    return {
        f"ranking-{name}-{task.id}": _ranking_table(name, ranking, task, results)
        for task in results.tasks
        for name, ranking in campaign.file.rankings.items()
    }


def _study_table(
    task: TaskSummary, parts: list[StudyResult], ranked: bool, cumulative: bool
) -> Table:
    first = parts[0]
    metric, *others = first.signatures
    every_row = [row for part in parts for row in part.rows]
    seeds = max(len(row.systems) for row in every_row)
    compared = any(row.baseline for row in every_row)
    columns = [Column("Set"), *map(Column, first.axes or ["System"]), metric_column(task, metric)]
    columns += [Column("Spread", ".4f")] if seeds > 1 else []
    columns += _GAIN_COLUMNS if compared else []
    columns += [*(metric_column(task, name) for name in others), Column("Decoding (s)", ".1f")]
    rows = []
    for part in parts:
        for row in _best_first(task, part.rows) if ranked else part.rows:
            cells: Cells = [part.set, *(row.point or [row.label]), _gain(row).score]
            cells += [_gain(row).spread] if seeds > 1 else []
            cells += _gain_cells(row) if compared else []
            rows.append([*cells, *(row.gains[name].score for name in others), row.decoding_seconds])
    notes = [f"{metric}: {first.signatures[metric]}"]
    notes += meteor_notes({name: first.signatures[name] for name in others})
    if seeds > 1:
        notes.append(f"Means of {seeds} tuning seeds; the spread is their standard deviation.")
    if compared:
        baseline = "the row before" if cumulative else repr(first.rows[0].label)
        notes.append(f"Gains are over {baseline}. {_TEST_NOTE}")
    return Table(f"{first.title}: {task.id}", columns, rows, notes, grouped=True)


def _ranking_table(name: str, ranking: RankingTable, task: TaskSummary, results: Results) -> Table:
    rows: list[Cells] = []
    for each in task.sets:
        studies = {s.name: s for s in results.studies if (s.task, s.set) == (task.id, each.name)}
        chosen = {}
        for label, factor in ranking.factors.items():
            candidates = studies[factor.study].rows if factor.study in studies else []
            fitting = [r for r in candidates if r.baseline and factor.row in (None, r.label)]
            if fitting:
                chosen[label] = _best_first(task, fitting)[0]
        for label in sorted(chosen, key=lambda label: -_merit(task, chosen[label])):
            row = chosen[label]
            rows.append([each.name, label, next(iter(row.gains)), *_gain_cells(row)])
    columns = [Column("Set"), Column("Factor"), Column("Metric"), *_GAIN_COLUMNS]
    notes = [f"Each gain is over the baseline in the factor's own study. {_TEST_NOTE}"]
    return Table(f"{ranking.title or name}: {task.id}", columns, rows, notes, grouped=True)


def _gain(row: StudyRow) -> Gain:
    """In the study's first metric."""
    return next(iter(row.gains.values()))


def _gain_cells(row: StudyRow) -> Cells:
    if not row.baseline:
        return [None, None]
    gain = _gain(row)
    mark = "**" if gain.p < 0.01 else "*" if gain.p < 0.05 else ""
    return [Cell(gain.gain, mark, gain.interval), gain.relative]


def _merit(task: TaskSummary, row: StudyRow) -> float:
    """The relative gain, signed so that more is better."""
    higher = metric_column(task, next(iter(row.gains))).better == "higher"
    gain = _gain(row)
    return (gain.gain if gain.relative is None else gain.relative) * (1 if higher else -1)


def _best_first(task: TaskSummary, rows: Iterable[StudyRow]) -> list[StudyRow]:
    return sorted(rows, key=lambda row: -_merit(task, row))
