"""The steps that a campaign asks for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.console import say
from campaign.data.folder import DEV
from campaign.definition.campaign import Campaign
from campaign.definition.entries import Entry
from campaign.definition.studies import Row, Study
from campaign.execution.graph import Graph, Node
from campaign.running.scoring import Yardstick, gain_step, score_step
from campaign.running.tasks import LoadedTask, metric_names
from metrics import Protocol
from sgm import InputError


class Output(NamedTuple):
    translation: Node
    scores: Node | None
    """None for a blind set."""
    overlap: Node | None


@dataclass
class SystemPlan:
    entry: Entry
    outputs: dict[str, Output]
    """By set."""
    model: dict[str, Node]

    @property
    def goals(self) -> list[Node]:
        nodes = (node for output in self.outputs.values() for node in output if node)
        return [*nodes, *self.model.values()]


class Comparison(NamedTuple):
    study: Study
    row: Row
    set: str
    node: Node


@dataclass
class TaskPlan:
    loaded: LoadedTask
    systems: dict[str, SystemPlan] = field(default_factory=dict)
    comparisons: list[Comparison] = field(default_factory=list)
    wanted: list[Node] = field(default_factory=list)
    """The goals that this run works toward. The others are reported if they are finished."""

    @property
    def id(self) -> str:
        return self.loaded.task.id


def plan_task(
    campaign: Campaign, loaded: LoadedTask, graph: Graph, chosen: Collection[str] | None
) -> TaskPlan:
    """`chosen` names the systems and studies to work toward; None is all of them."""
    plan = TaskPlan(loaded)
    studies = list(_feasible_studies(loaded, chosen))
    entries = dict(loaded.definition.entries)
    entries |= {each.name: each for study in studies for row in study.rows for each in row.entries}
    for name, entry in entries.items():
        try:
            plan.systems[name] = _plan_system(entry, loaded, graph)
        except InputError as error:
            if _is_chosen(name, chosen):
                raise InputError(f"{plan.id}, system {name}: {error}") from None
        else:
            plan.wanted += plan.systems[name].goals if _is_chosen(name, chosen) else []
    for study in studies:
        for comparison in _plan_study(campaign, study, plan, graph):
            plan.comparisons.append(comparison)
            plan.wanted += _wanted_for(comparison, plan, chosen)
    return plan


def _is_chosen(name: str, chosen: Collection[str] | None) -> bool:
    return chosen is None or name in chosen


def _wanted_for(
    comparison: Comparison, plan: TaskPlan, chosen: Collection[str] | None
) -> list[Node]:
    """A row is worked toward if its study is chosen, or if it only repeats a chosen system."""
    study, row, _, node = comparison
    repeats = not row.baseline and len(row.entries) > 1 and _is_chosen(row.entries[0].name, chosen)
    if not (repeats or _is_chosen(study.name, chosen)):
        return []
    return [node, *(goal for entry in row.entries for goal in plan.systems[entry.name].goals)]


def _feasible_studies(loaded: LoadedTask, chosen: Collection[str] | None) -> Iterator[Study]:
    scored = {name for name, each in loaded.sets.items() if any(each.references)}
    for study in loaded.definition.studies:
        lacking = [f"{need} text" for need in study.table.needs if not getattr(loaded.task, need)]
        if not any(study.rows[0].entries[0].translates(name) for name in scored):
            lacking.append("set with references for it")
        if not lacking:
            yield study
        elif _is_chosen(study.name, chosen):
            say(f"{loaded.task.id}: skipping the study {study.name}, as there is no {lacking[0]}.")


def _plan_system(entry: Entry, loaded: LoadedTask, graph: Graph) -> SystemPlan:
    task, outputs = loaded.task, {}
    for name, text in loaded.texts.items():
        if entry.translates(name):
            step = entry.system.output(task, text)
            translation, scores = graph.add(step, task.id), None
            if any(references := loaded.sets[name].references):
                yardstick = Yardstick(
                    references, task.protocol, task.target_language, loaded.metrics
                )
                scoring = score_step(f"score {entry.name} on {name}", step, yardstick)
                scores = graph.add(scoring, task.id)
            seen = entry.system.overlap(task, text) if entry.submit and name != DEV else None
            outputs[name] = Output(translation, scores, graph.add(seen, task.id) if seen else None)
    if not outputs:
        say(f"{task.id}: skipping the system {entry.name}, as none of its `sets` is there.")
        return SystemPlan(entry, {}, {})
    model = {name: graph.add(step, task.id) for name, step in entry.system.model(task).items()}
    return SystemPlan(entry, outputs, model)


def _plan_study(
    campaign: Campaign, study: Study, plan: TaskPlan, graph: Graph
) -> Iterator[Comparison]:
    task, table = plan.loaded.task, study.table
    protocol = Protocol(task.protocol, task.target_language)
    metrics = metric_names(campaign, protocol, table.metrics or (task.metric,))
    for name, segments in plan.loaded.sets.items():
        if not any(segments.references) or (table.sets is not None and name not in table.sets):
            continue
        yardstick = Yardstick(
            segments.references, task.protocol, task.target_language, metrics, table.cased
        )
        outputs = {}
        for row in study.rows:
            systems = [plan.systems.get(entry.name) for entry in row.entries]
            steps = [s.outputs[name].translation.step for s in systems if s and name in s.outputs]
            outputs[row.label] = steps
            if len(steps) == len(systems) and (baseline := outputs[row.baseline or row.label]):
                step = gain_step(f"compare {row.label} on {name}", steps, baseline, yardstick)
                yield Comparison(study, row, name, graph.add(step, task.id))
