"""The tables of studies: gains over a baseline, and factors ranked by them."""

from functools import partial

from campaign.results import Gain, Ranking, Results, StudyResult, StudyRow, TaskSummary
from campaign.running.columns import Cells, meteor_notes, metric_column
from campaign.running.ranking import merit
from campaign.tables import Cell, Column, Table
from metrics.significance import LEVEL, STRICT_LEVEL

_GAIN_COLUMNS = [Column("Gain", "+z.4f"), Column("Relative", "+z.1%")]
_TEST_NOTE = (
    f"In brackets, the gain's 95% interval. * p < {LEVEL}, ** p < {STRICT_LEVEL}, "
    "by paired bootstrap."
)


def gain_tables(results: Results) -> dict[str, Table]:
    """The studies in order, with each ranking after the last study that it draws on."""
    places = {_stem("study", each.name, each.task): n for n, each in enumerate(results.studies)}
    for ranking in results.rankings:
        drawn = (places[_stem("study", factor.study, ranking.task)] for factor in ranking.factors)
        places[_stem("ranking", ranking.name, ranking.task)] = max(drawn)
    tables = study_tables(results) | ranking_tables(results)
    return {name: tables[name] for name in sorted(tables, key=places.__getitem__)}


def study_tables(results: Results) -> dict[str, Table]:
    """A table for each study and task, with a group of rows for each set."""
    tasks = {task.id: task for task in results.tasks}
    groups: dict[str, list[StudyResult]] = {}
    for study in results.studies:
        groups.setdefault(_stem("study", study.name, study.task), []).append(study)
    return {name: _study_table(tasks[parts[0].task], parts) for name, parts in groups.items()}


def ranking_tables(results: Results) -> dict[str, Table]:
    groups: dict[str, list[Ranking]] = {}
    for ranking in results.rankings:
        groups.setdefault(_stem("ranking", ranking.name, ranking.task), []).append(ranking)
    return {name: _ranking_table(parts) for name, parts in groups.items()}


def _stem(kind: str, name: str, task: str) -> str:
    return f"{kind}-{name}-{task}"


def _study_table(task: TaskSummary, parts: list[StudyResult]) -> Table:
    first = parts[0]
    metric, *others = first.signatures
    every_row = [row for part in parts for row in part.rows]
    repeated = any(len(row.systems) > 1 for row in every_row)
    compared = any(row.baseline for row in every_row)
    columns = [Column("Set"), *map(Column, _row_titles(first)), metric_column(task, metric)]
    columns += [Column("Spread", ".4f")] if repeated else []
    columns += _GAIN_COLUMNS if compared else []
    columns += [*(metric_column(task, name) for name in others), Column("Seconds", ".1f")]
    rows = []
    for part in parts:
        best_first = sorted(part.rows, key=partial(merit, task), reverse=True)
        for row in best_first if part.ranked else part.rows:
            cells: Cells = [part.set, *(row.point or [row.label]), _gain(row).score]
            cells += [_gain(row).spread] if repeated else []
            cells += _gain_cells(row) if compared else []
            rows.append([*cells, *(row.gains[name].score for name in others), row.decoding_seconds])
    return Table(f"{first.title}: {task.id}", columns, rows, _study_notes(first), grouped=True)


def _row_titles(study: StudyResult) -> list[str]:
    """A grid's axes by their last keys, where those tell them apart."""
    short = [axis.rpartition(".")[2] for axis in study.axes]
    return (short if len(set(short)) == len(short) else study.axes) or ["System"]


def _study_notes(study: StudyResult) -> list[str]:
    notes = ["Seconds are those of decoding the set."]
    if baselines := {row.baseline for row in study.rows if row.baseline}:
        baseline = "the row before" if len(baselines) > 1 else f'"{baselines.pop()}"'
        notes.insert(0, f"Gains are over {baseline}. {_TEST_NOTE}")
    if (seeds := max(len(row.systems) for row in study.rows)) > 1:
        notes.append(f"Means of {seeds} tuning seeds; the spread is their standard deviation.")
    (metric, signature), *others = study.signatures.items()
    return [*notes, f"{metric}: {signature}", *meteor_notes(dict(others))]


def _ranking_table(parts: list[Ranking]) -> Table:
    rows = [
        [part.set, factor.label, next(iter(factor.row.gains)), *_gain_cells(factor.row)]
        for part in parts
        for factor in part.factors
    ]
    columns = [Column("Set"), Column("Factor"), Column("Metric"), *_GAIN_COLUMNS]
    notes = [f"Each gain is over the baseline of the factor's own study. {_TEST_NOTE}"]
    return Table(f"{parts[0].title}: {parts[0].task}", columns, rows, notes, grouped=True)


def _gain(row: StudyRow) -> Gain:
    """In the study's first metric."""
    return next(iter(row.gains.values()))


def _gain_cells(row: StudyRow) -> Cells:
    if not row.baseline:
        return [None, None]
    gain = _gain(row)
    mark = "**" if gain.p < STRICT_LEVEL else "*" if gain.p < LEVEL else ""
    return [Cell(gain.gain, mark, gain.interval), gain.relative]
