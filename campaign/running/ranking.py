"""Ordering the rows of studies by their gain."""

from collections.abc import Iterator, Mapping

from campaign.definition.schema import RankingTable
from campaign.results import RankedFactor, Ranking, StudyResult, StudyRow, TaskSummary
from metrics import Protocol


def merit(task: TaskSummary, row: StudyRow) -> float:
    """The relative gain in the study's first metric, signed so that more is better."""
    metric, gain = next(iter(row.gains.items()))
    sign = Protocol(task.protocol, task.target_language).metric(metric).sign
    return sign * (gain.gain if gain.relative is None else gain.relative)


def rank_factors(
    rankings: Mapping[str, RankingTable], tasks: list[TaskSummary], studies: list[StudyResult]
) -> Iterator[Ranking]:
    """Each ranking on each set that some of its studies were made on."""
    for name, table in rankings.items():
        for task in tasks:
            for each in task.sets:
                here = [
                    study for study in studies if (study.task, study.set) == (task.id, each.name)
                ]
                if factors := _factors(table, task, {study.name: study.rows for study in here}):
                    title = table.title or name
                    yield Ranking(
                        name=name, title=title, task=task.id, set=each.name, factors=factors
                    )


def _factors(
    table: RankingTable, task: TaskSummary, studies: dict[str, list[StudyRow]]
) -> list[RankedFactor]:
    """A factor that names no row stands for the best of its study."""
    factors = []
    for label, factor in table.factors.items():
        rows = studies.get(factor.study, [])
        if fitting := [row for row in rows if row.baseline and factor.row in (None, row.label)]:
            best = max(fitting, key=lambda row: merit(task, row))
            factors.append(RankedFactor(label=label, study=factor.study, row=best))
    return sorted(factors, key=lambda factor: -merit(task, factor.row))
