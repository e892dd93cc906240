"""What a run's tables share."""

from campaign.results import TaskSummary
from campaign.tables import Cell, Column
from metrics import Protocol

Cells = list[Cell | str | float | None]


def metric_column(task: TaskSummary, name: str) -> Column:
    metric = Protocol(task.protocol, task.target_language).metric(name)
    return Column(name, ".4f", metric.better)


def meteor_notes(signatures: dict[str, str]) -> list[str]:
    """METEOR has variants, so a table that has it says which."""
    return [f"METEOR: {signatures['METEOR']}"] if "METEOR" in signatures else []
