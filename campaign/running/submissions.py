"""The submissions of a run, each described from what was really done, and checked."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from campaign.console import say
from campaign.data.folder import DEV
from campaign.results import Failure, Result, Results, SystemSummary, TaskSummary
from campaign.running.display import duration
from campaign.running.sizes import describe_sizes
from campaign.running.tasks import LoadedTask
from sgm import InputError, read_lines
from sgm.check import check_bytes
from sgm.submission import format_submission, submission_dialect, submission_name
from systems.kind import OUTPUT


class Submissions:
    """Makes the submissions of one task, and notes each, or its failure, in the results."""

    def __init__(self, results: Results, task: TaskSummary, loaded: LoadedTask, site: str):
        self._results, self._task, self._loaded, self._site = results, task, loaded, site

    def make(self, folder: Path) -> dict[str, bytes]:
        """The files by their paths in the run folder."""
        files = {}
        for result, system, rank in self._entered():
            name = self._name(result.set, rank)
            try:
                files[name] = self._checked(result, system, folder, name)
                result.submission = name
            except InputError as error:
                failure = Failure(task=result.task, system=result.system, error=str(error))
                self._results.failures.append(failure)
        return files

    def _entered(self) -> list[tuple[Result, SystemSummary, int]]:
        """In each test set the primary has rank 0, and contrasts follow in the file's order."""
        systems = {system.name: system for system in self._task.systems}
        entered, contrasts = [], dict.fromkeys(self._loaded.sets, 0)
        for result in self._results.results:
            if result.task == self._task.id and result.set != DEV:
                system = systems[result.system]
                if system.role == "primary":
                    entered.append((result, system, 0))
                elif system.role == "contrast":
                    contrasts[result.set] += 1
                    entered.append((result, system, contrasts[result.set]))
        return entered

    def _name(self, set_name: str, rank: int) -> str:
        task, table = self._task.id, self._loaded.definition.table
        year = table.years.get(set_name) or table.year or date.today().year
        dialect = submission_dialect(self._loaded.sets[set_name].frame, table.dialect)
        name = submission_name(table.code or task.split("-")[0], year, self._site, rank, dialect)
        return f"submissions/{task}/{set_name}/{name}"

    def _checked(self, result: Result, system: SystemSummary, folder: Path, name: str) -> bytes:
        source = self._loaded.sets[result.set].frame
        dialect = submission_dialect(source, self._loaded.definition.table.dialect)
        data = format_submission(
            source,
            list(read_lines(folder / result.step / OUTPUT)),
            site=self._site,
            sysid=system.name,
            description=self._describe(result, system),
            dialect=dialect,
            setid=f"{result.task}-{result.set}",
            source_language=self._task.source_language,
            target_language=self._task.target_language,
        ).encode()
        verdict = check_bytes(data, str(folder / name), source, dialect)
        if verdict.faults:
            raise InputError("\n".join(verdict.messages()))
        for message in verdict.messages():
            say(message)
        return data

    def _describe(self, result: Result, system: SystemSummary) -> str:
        steps = [step for step in self._results.steps if step.name in system.steps]
        machines = "; ".join(dict.fromkeys(step.machine for step in steps))
        times = (
            f"Time: {duration(sum(step.seconds for step in steps))} for all its steps "
            f"({duration(sum(step.cpu_seconds for step in steps))} of CPU), "
            f"and {duration(result.decoding_seconds)} to translate this set."
        )
        # The machine and times of a file's reading say nothing of how the file was made.
        cost = [] if system.kind == "file" else [f"Hardware: {machines}.", times]
        entry = f"System {system.name} of {self._site} for {self._results.title}, {result.task}."
        methods = [system.description, *self._members(result, system)]
        parts = [entry, *methods, describe_sizes(system.facts), self._results.note, *cost]
        return "\n".join(filter(None, parts))

    def _members(self, result: Result, system: SystemSummary) -> Iterator[str]:
        """The methods of the systems whose translations of the set went into this one."""
        descriptions = {each.name: each.description for each in self._task.systems}
        for other in self._results.results:
            is_rival = (other.task, other.set) == (result.task, result.set)
            if is_rival and other.step != result.step and Path(other.step).name in system.steps:
                yield f"{other.system}: {descriptions[other.system]}"
