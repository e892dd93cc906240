"""Gathering what a run's HTML report shows."""

from collections.abc import Iterator
from pathlib import Path

from campaign.report.run import ScoredSet, run_page
from campaign.results import Results
from campaign.running.folder import STEPS
from campaign.running.plan import TaskPlan
from campaign.running.scoring import stored_results
from metrics import Protocol


def report_page(results: Results, plans: list[TaskPlan], folder: Path) -> bytes:
    """The outputs must be in `folder` already."""
    scored = [each for plan in plans for each in _scored_sets(plan, folder / STEPS)]
    return run_page(results, folder, scored).encode()


def _scored_sets(plan: TaskPlan, steps: Path) -> Iterator[ScoredSet]:
    protocol = Protocol(plan.loaded.task.protocol, plan.loaded.task.target_language)
    for set_name, segments in plan.loaded.sets.items():
        scores = {}
        for name, system in plan.systems.items():
            output = system.outputs.get(set_name)
            if output and (node := output.scores) and node.record:
                folder = steps / node.record.name
                scores[name] = stored_results(folder, protocol, node.facts["scores"])
        if scores:
            yield ScoredSet(plan.id, set_name, segments, protocol, scores)
