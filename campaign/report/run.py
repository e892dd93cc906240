"""The report of a run, from its results."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from campaign.data.folder import DEV
from campaign.report.model import Comparison, Entrant, Report, Submission, Tuning
from campaign.report.page import render
from campaign.report.provenance import provenance, setups
from campaign.report.studies import studies
from campaign.results import Results
from metrics import Protocol, Result
from sgm import EvaluationSet, read_lines
from systems.kind import DERIVATIONS


class ScoredSet(NamedTuple):
    """What the report needs of a set with references, beyond `results.json`."""

    task: str
    set: str
    test_set: EvaluationSet
    protocol: Protocol
    scores: Mapping[str, Mapping[str, Result]]
    """By system and then by metric, the ranking metric first."""


def run_page(results: Results, folder: Path, scored: Sequence[ScoredSet]) -> str:
    """The page of the run in `folder`, whose outputs are written already."""
    usable = (each for each in scored if any(each.scores.values()))
    tests_first = sorted(usable, key=lambda each: each.set == DEV)
    report = Report(
        title=results.title,
        comparisons=[_comparison(results, folder, each) for each in tests_first],
        versions=results.versions,
        notes=[results.note] if results.note else [],
        # An error can quote a program's output, which is not for passing on.
        failures=[f"{each.task}, {each.system}" for each in results.failures],
        submissions=[
            Submission(f"{each.task}, {each.set}", each.system, each.submission)
            for each in results.results
            if each.submission
        ],
        studies=studies(results),
        tunings=list(_tunings(results)),
        setups=setups(results),
        provenance=provenance(results),
    )
    return render(report)


def _comparison(results: Results, folder: Path, scored: ScoredSet) -> Comparison:
    task = next(task for task in results.tasks if task.id == scored.task)
    roles = {system.name: system.role for system in task.systems}
    entrants = [
        Entrant(
            name=each.system,
            outputs=list(read_lines(folder / each.output)),
            results=scored.scores[each.system],
            role=roles[each.system],
            derivations=path if (path := folder / each.step / DERIVATIONS).exists() else None,
        )
        for each in results.results
        if (each.task, each.set) == (scored.task, scored.set) and scored.scores.get(each.system)
    ]
    signatures = next(each.signatures for each in task.sets if each.name == scored.set)
    title = f"{scored.task}, {scored.set}"
    return Comparison(title, scored.test_set, scored.protocol, entrants, signatures)


def _tunings(results: Results) -> Iterator[Tuning]:
    """The submitted systems come first."""
    systems = [(task, system) for task in results.tasks for system in task.systems]
    for task, system in sorted(systems, key=lambda pair: pair[1].role == "variant"):
        if weights := system.facts.get("weights"):
            curve = system.facts.get("curve", [])
            yield Tuning(f"{task.id}, {system.name}", task.metric, curve, weights)
