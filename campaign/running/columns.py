from campaign.results import TaskSummary
from campaign.tables import Column
from metrics import Protocol


def metric_column(task: TaskSummary, name: str) -> Column:
    metric = Protocol(task.protocol, task.target_language).metric(name)
    return Column(name, ".4f", "higher" if metric.higher_is_better else "lower")


def meteor_notes(signatures: dict[str, str]) -> list[str]:
    return [f"METEOR: {signatures['METEOR']}"] if "METEOR" in signatures else []
