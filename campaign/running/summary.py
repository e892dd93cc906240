"""What a run's finished steps amount to: the contents of `results.json`."""

import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from itertools import groupby
from typing import Any, Literal

from campaign.data.folder import DEV
from campaign.definition.campaign import Campaign
from campaign.execution.graph import Node, upstream
from campaign.execution.store import Record
from campaign.results import (
    Failure,
    Result,
    Results,
    SetSummary,
    StepSummary,
    StudyResult,
    StudyRow,
    SystemSummary,
    TaskSummary,
)
from campaign.running.folder import STEPS
from campaign.running.plan import Comparison, Output, SystemPlan, TaskPlan
from campaign.running.ranking import rank_factors
from metrics import Protocol

_LIBRARIES = ("mt-campaign", "numba", "numpy", "rjieba", "sacrebleu")
_UNFIT_FOR_FILES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*%]|^[. ]')


def summarise(campaign: Campaign, plans: list[TaskPlan], nodes: list[Node], note: str) -> Results:
    records = {node.record.name: node.record for node in nodes if node.record}
    tasks = [_task(plan) for plan in plans]
    studies = [study for plan in plans for study in _studies(plan)]
    return Results(
        campaign=campaign.name,
        title=campaign.title,
        note=note,
        notices=list(dict.fromkeys(notice for node in nodes for notice in _notices(node))),
        versions={"python": platform.python_version()} | {x: version(x) for x in _LIBRARIES},
        results=[result for plan in plans for result in _results(plan)],
        tasks=tasks,
        studies=studies,
        rankings=list(rank_factors(campaign.file.rankings, tasks, studies)),
        failures=[failure for plan in plans for failure in _failures(plan)],
        steps=[
            StepSummary(name=r.name, title=r.title, machine=r.machine, **r.cost.model_dump())
            for r in records.values()
        ],
    )


def primary(plan: TaskPlan) -> str | None:
    """The system that the user names, or else the best on dev of those that did most sets."""
    if named := plan.loaded.definition.table.primary:
        return named
    task = plan.loaded.task
    metric = Protocol(task.protocol, task.target_language).metric(task.metric)

    def merit(system: SystemPlan) -> tuple[int, bool, float]:
        outputs = _finished(system)
        score = _scores(outputs[DEV]).get(task.metric) if DEV in outputs else None
        return len(outputs.keys() - {DEV}), score is not None, metric.sign * (score or 0)

    entered = [each for each in plan.systems.values() if each.entry.submit and _finished(each)]
    return max(entered, key=merit).entry.name if entered else None


def _notices(node: Node) -> list[str]:
    """A step's own notice, or the reasons for which metrics refused an output."""
    notices = [node.facts.get("notice"), *node.facts.get("refused", ())]
    return [f"{node.title}: {notice}" for notice in notices if notice]


def _finished(system: SystemPlan) -> dict[str, Output]:
    return {name: each for name, each in system.outputs.items() if each.translation.record}


def _scoring_facts(output: Output) -> dict[str, Any]:
    return output.scores.facts if output.scores else {}


def _scores(output: Output) -> dict[str, float]:
    return dict(_scoring_facts(output).get("scores", {}))


def _records(nodes: list[Node]) -> list[Record]:
    return [node.record for node in upstream(nodes) if node.record]


def _facts(nodes: list[Node]) -> dict[str, Any]:
    """The facts of `nodes` and the steps before them. A later step has the last word."""
    return {key: value for record in _records(nodes) for key, value in record.facts.items()}


def _decoding_seconds(output: Output) -> float:
    own = output.translation.record.cost.cpu_seconds if output.translation.record else 0
    return float(_facts([output.translation]).get("search_seconds", own))


def _results(plan: TaskPlan) -> Iterator[Result]:
    for set_name in plan.loaded.sets:
        for name, system in plan.systems.items():
            if output := _finished(system).get(set_name):
                file = _UNFIT_FOR_FILES.sub(lambda found: f"%{ord(found[0]):02X}", name)
                yield Result(
                    task=plan.id,
                    set=set_name,
                    system=name,
                    scores=_scores(output),
                    output=f"outputs/{plan.id}/{set_name}/{file}.txt",
                    step=f"{STEPS}/{output.translation.name}",
                    decoding_seconds=_decoding_seconds(output),
                )


def _task(plan: TaskPlan) -> TaskSummary:
    task, first = plan.loaded.task, primary(plan)
    return TaskSummary(
        id=task.id,
        source_language=task.source_language,
        target_language=task.target_language,
        protocol=task.protocol,
        metric=task.metric,
        sets=[_set(plan, name) for name in plan.loaded.sets],
        systems=[_system(each, first) for each in plan.systems.values() if _finished(each)],
    )


def _set(plan: TaskPlan, name: str) -> SetSummary:
    segments = plan.loaded.sets[name]
    outputs = [each.outputs[name] for each in plan.systems.values() if name in each.outputs]
    overlaps = (each.overlap.facts for each in outputs if each.overlap and each.overlap.record)
    signatures = (_scoring_facts(output).get("signatures") for output in outputs)
    return SetSummary(
        name=name,
        segments=len(segments.segments),
        references=max(map(len, segments.references)),
        in_training=max((facts["overlap"]["in_training"] for facts in overlaps), default=None),
        signatures=next(filter(None, signatures), {}),
    )


def _system(system: SystemPlan, first: str | None) -> SystemSummary:
    entry = system.entry
    nodes = [output.translation for output in _finished(system).values()]
    role: Literal["primary", "contrast"] = "primary" if entry.name == first else "contrast"
    return SystemSummary(
        name=entry.name,
        kind=entry.kind,
        role=role if entry.submit else "variant",
        description=entry.system.describe(),
        settings=entry.settings,
        facts=_facts(nodes),
        steps=list(dict.fromkeys(record.name for record in _records(nodes))),
    )


def _studies(plan: TaskPlan) -> Iterator[StudyResult]:
    finished = [(each, each.node.record) for each in plan.comparisons if each.node.record]
    for _, group in groupby(finished, lambda pair: (pair[0].study.name, pair[0].set)):
        pairs = list(group)
        (study, row, set_name, _), record = pairs[0]
        if len(pairs) > 1 or len(row.entries) > 1:
            yield StudyResult(
                name=study.name,
                title=study.title,
                task=plan.id,
                set=set_name,
                axes=list(study.axes),
                ranked=study.table.ranked,
                signatures=record.facts["signatures"],
                rows=[_row(plan, *pair) for pair in pairs],
            )


def _row(plan: TaskPlan, comparison: Comparison, record: Record) -> StudyRow:
    row = comparison.row
    outputs = [plan.systems[entry.name].outputs[comparison.set] for entry in row.entries]
    return StudyRow(
        label=row.label,
        systems=[entry.name for entry in row.entries],
        baseline=row.baseline,
        point=list(row.point),
        gains=record.facts["gains"],
        decoding_seconds=sum(map(_decoding_seconds, outputs)) / len(outputs),
    )


def _failures(plan: TaskPlan) -> Iterator[Failure]:
    """The first error of each system, and any of a study that is not a system's."""
    errors = set()
    for name, system in plan.systems.items():
        errors |= {node.error for node in system.goals}
        if error := next((node.error for node in system.goals if node.error), None):
            yield Failure(task=plan.id, system=name, error=error)
    for study, _, _, node in plan.comparisons:
        if node.error and node.error not in errors:
            errors.add(node.error)
            yield Failure(task=plan.id, system=study.name, error=node.error)
