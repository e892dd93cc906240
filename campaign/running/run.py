"""A whole run: plan, check, execute, publish."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from campaign.console import say
from campaign.data import sample
from campaign.data.folder import DEV, DataFolder
from campaign.definition.campaign import read_campaign
from campaign.execution import machine
from campaign.execution.graph import Graph, Node, upstream
from campaign.execution.pool import LocalPool, ThisMachine
from campaign.execution.scheduler import Capacity, Scheduler, Workers, survey
from campaign.execution.store import Store
from campaign.results import Results
from campaign.running.checks import check_choices, check_corpora
from campaign.running.display import Display
from campaign.running.dry import explain
from campaign.running.folder import REPORT, RESULTS, RunFolder
from campaign.running.plan import TaskPlan, plan_task
from campaign.running.publish import Export, publish, withdraw_outdated
from campaign.running.summary import primary, summarise
from campaign.running.tasks import find_data, load_task, uses_sample
from campaign.tables import Table
from sgm import InputError


@dataclass(frozen=True)
class Request:
    """The arguments of `campaign run`."""

    campaign: str
    data: Path | None = None
    out: Path | None = None
    tasks: Sequence[str] = ()
    systems: Sequence[str] = ()
    overrides: Sequence[str] = ()
    jobs: int | None = None
    memory: float | None = None
    """In gigabytes."""
    scheduler: str | None = None
    """The address of a Dask scheduler."""


class Run:
    def __init__(self, request: Request):
        self.request = request
        self.campaign = read_campaign(request.campaign, request.overrides)
        check_choices(self.campaign, request.tasks, request.systems)
        self.out = request.out or Path("runs", self.campaign.name)
        self.note = sample.NOTE if uses_sample(self.campaign, request.data) else ""
        self.memory = _budget(request.memory)
        self._data = find_data(self.campaign, request.data)

    def explain(self) -> list[str]:
        """What `execute` would do and why. Nothing is written."""
        folder = RunFolder(self.out)
        _, _, wanted = self._prepare(folder)
        return explain(wanted, folder.store)

    def execute(self) -> tuple[Results, list[Table]]:
        """Run the steps that are missing, and write all that is finished into the run folder."""
        with ExitStack() as hired:
            workers = self._hire(hired)
            with RunFolder.locked(self.out, say) as folder:
                graph, plans, wanted = self._prepare(folder)
                withdraw_outdated(folder, self.campaign, plans)
                folder.store.remove_drafts()
                try:
                    exports = _run_steps(graph, plans, wanted, folder.store, workers)
                finally:
                    hired.close()
                    folder.store.remove_drafts()
                    folder.save()
                results = summarise(self.campaign, plans, graph.nodes, self.note)
                return results, publish(folder, self.campaign, plans, results, exports)

    def _hire(self, hired: ExitStack) -> Workers:
        """The workers, which stop when `hired` is closed."""
        address, jobs = self.request.scheduler, self.request.jobs
        if address is None:
            capacity = Capacity.of(jobs or machine.cores(), self.memory)
            return ThisMachine(hired.enter_context(LocalPool(capacity.steps)), capacity)
        if not find_spec("distributed"):
            cure = "install mt-campaign[cluster], or run `pip install distributed`"
            raise InputError(f"--scheduler needs Dask; {cure}")
        from campaign.execution.cluster.workers import connect

        return hired.enter_context(connect(address, jobs, self.memory, say))

    def _prepare(self, folder: RunFolder) -> tuple[Graph, list[TaskPlan], list[Node]]:
        """Find every fault that can be found without training."""
        folder.require_free(RESULTS, REPORT)
        if self.note:
            say(f"{self.note} For your own, give --data DIR.")
        graph = Graph(folder.digests)
        plans = self._plan(graph, earlier=folder.manifest.tasks)
        wanted = upstream(goal for plan in plans for goal in plan.wanted)
        survey(graph.nodes, graph, folder.store)
        check_corpora(plans, wanted)
        for node in wanted:
            if node.name in folder.store.damaged:
                say(f"{node.title}: its stored files are damaged, so it will run again.")
        return graph, plans, wanted

    def _plan(self, graph: Graph, earlier: Collection[str]) -> list[TaskPlan]:
        """Plans for the chosen tasks, and for `earlier` ones, whose results may still hold."""
        plans, data = [], self._data
        for task, definition in self.campaign.tasks.items():
            chosen = task in self.request.tasks or not self.request.tasks
            if chosen and _has_data(data, task, required=task in self.request.tasks):
                loaded = load_task(self.campaign, definition, data, self.memory)
                plans.append(plan_task(self.campaign, loaded, graph, self.request.systems or None))
            elif not chosen and task in earlier:
                try:
                    loaded = load_task(self.campaign, definition, data, self.memory)
                    plans.append(plan_task(self.campaign, loaded, graph, chosen=()))
                except InputError as error:
                    say(f"{task}: its earlier results no longer hold ({error}).")
        if not any(plan.wanted for plan in plans):
            tasks = ", ".join(self.request.tasks or self.campaign.tasks)
            cure = f"it needs a folder of sets for a task ({tasks}) that the systems take part in"
            raise InputError(f"there is nothing to run on this data; {cure}", data.path)
        return plans


def _budget(gigabytes: float | None) -> int:
    if gigabytes is None:
        return machine.memory()
    if not 0.1 <= gigabytes <= 1e6:
        raise InputError(f"--memory is in gigabytes, from 0.1 to 1,000,000, not {gigabytes:g}")
    return int(gigabytes * 1e9)


def _has_data(data: DataFolder, task: str, required: bool) -> bool:
    if (data.path / task).is_dir():
        return True
    if required:
        raise InputError(f"there is no data for {task}; put its sets here", data.path / task)
    say(f"{task}: skipped, as there is no data for it.")
    return False


def _run_steps(
    graph: Graph, plans: list[TaskPlan], wanted: list[Node], store: Store, workers: Workers
) -> list[Export]:
    """Run `wanted`, and then the steps that depend on which systems have finished."""
    with Display() as display:
        scheduler = Scheduler(graph, store, workers, display)
        scheduler.run(wanted)
        survey(graph.nodes, graph, store)
        scheduler.run([node for plan in plans for node in _unscored(plan)])
        exports = [export for plan in plans for export in _exports(plan, graph)]
        scheduler.run(upstream(export.node for export in exports))
    if not display.steps_run:
        say("All steps were finished already.")
    return exports


def _unscored(plan: TaskPlan) -> list[Node]:
    """The scores of all finished outputs, whether or not their systems were chosen."""
    outputs = (output for system in plan.systems.values() for output in system.outputs.values())
    return [output.scores for output in outputs if output.scores and output.translation.record]


def _exports(plan: TaskPlan, graph: Graph) -> list[Export]:
    """The intermediate files of the primary system, if the task asks for them."""
    system = plan.systems.get(primary(plan) or "")
    if not (system and plan.loaded.definition.table.export):
        return []
    steps = {
        name: system.entry.system.export(plan.loaded.task, plan.loaded.texts[name])
        for name, output in system.outputs.items()
        if name != DEV and output.translation.record
    }
    return [
        Export(plan.id, name, system.entry.name, graph.add(step, plan.id))
        for name, step in steps.items()
        if step
    ]
