"""Charts for a run's studies."""

from campaign.report.model import Gains, HeatMap
from campaign.results import Results, StudyResult
from campaign.running.columns import Cells, metric_column
from campaign.running.gains import ranking_tables, study_tables
from campaign.tables import Column, Table


def studies(results: Results) -> list[Table | Gains | HeatMap]:
    """The ranking of factors, which sums the studies up, then each study, then the grids."""
    tables = ranking_tables(results) | study_tables(results)
    charts = [_charted(table) for table in tables.values() if table.rows]
    return [*charts, *(_heat_map(results, study) for study in results.studies if study.axes)]


def _charted(table: Table) -> Table | Gains:
    """A study's table with a chart of its gains, which are the cells that have intervals."""
    gains = (n for row in table.cells() for n, cell in enumerate(row) if cell.interval)
    column = next(gains, None)
    return table if column is None else Gains(table, column)


def _heat_map(results: Results, grid: StudyResult) -> HeatMap:
    """A grid's first metric, with its last setting across and any others down."""
    task = next(task for task in results.tasks if task.id == grid.task)
    metric = metric_column(task, next(iter(grid.signatures)))
    scores = {tuple(row.point): row.gains[metric.title].score for row in grid.rows}
    across = list(dict.fromkeys(point[-1] for point in scores))
    down = dict.fromkeys(point[:-1] for point in scores)
    *others, last = grid.axes
    columns = [
        *map(Column, others or [""]),
        *(metric._replace(title=f"{last} = {value}") for value in across),
    ]
    rows: list[Cells] = [
        [*(start or [metric.title]), *(scores.get((*start, value)) for value in across)]
        for start in down
    ]
    note = f"{metric.title}. The stronger the colour, the better."
    return HeatMap(Table(f"{grid.title}: {grid.task}, {grid.set}", columns, rows, [note]))
