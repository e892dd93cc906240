"""Running the steps that are missing, each as soon as its needs are met."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from campaign.execution.digests import state_of
from campaign.execution.errors import DeathError, StepError, explained
from campaign.execution.graph import Graph, Node
from campaign.execution.job import Job
from campaign.execution.status import Status, read_status
from campaign.execution.store import Record, Store, remove
from sgm.errors import InputError

_POLL_SECONDS = 0.2
_SHARE_OF_MEMORY = 0.8


@dataclass(frozen=True)
class Capacity:
    """How many steps a worker runs at once, and what each is given."""

    steps: int
    threads: int
    memory: int

    @classmethod
    def of(cls, cores: int, memory: int) -> "Capacity":
        """A few steps at once fill the gaps that each leaves in the use of its threads."""
        usable = int(memory * _SHARE_OF_MEMORY)
        steps = max(1, min(cores, 4, usable // 2**30))
        return cls(steps, cores, usable // steps)


class Workers(Protocol):
    """Whatever runs jobs, and can see the store's folder."""

    attempts: int
    """How often a step is started if it keeps ending in `DeathError`."""

    def capacities(self) -> Mapping[str, Capacity]:
        """Those of the workers that are there just now, by name."""

    def start(self, job: Job, worker: str) -> Future[Record]: ...


class Watcher(Protocol):
    def started(self, node: Node) -> None: ...
    def advanced(self, node: Node, status: Status) -> None: ...
    def died(self, node: Node, reason: str) -> None: ...
    def ended(self, node: Node, steps_left: int) -> None: ...


class Attempt(NamedTuple):
    node: Node
    job: Job
    worker: str


def survey(nodes: Iterable[Node], graph: Graph, store: Store) -> None:
    """Name each node whose needs are finished, and give it its record if the store has it."""
    for node in nodes:
        if node.name is None and all(need.record for need in node.needs):
            node.record = store.find(graph.give_name(node))


class Scheduler:
    def __init__(self, graph: Graph, store: Store, workers: Workers, watcher: Watcher):
        self._graph, self._store, self._workers, self._watcher = graph, store, workers, watcher
        self._running: dict[Future[Record], Attempt] = {}
        self._deaths: Counter[str] = Counter()
        self._proven: set[str] = set()

    def run(self, wanted: list[Node]) -> None:
        """Give each of `wanted`, which includes all its needs, a record or an error."""
        while pending := self._pending(wanted):
            self._start_what_fits(pending)
            if not self._running:
                time.sleep(_POLL_SECONDS)
            for future in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                self._collect(future, wanted)
            for node, job, _ in self._running.values():
                if status := read_status(job.status):
                    self._watcher.advanced(node, status)

    def _pending(self, wanted: list[Node]) -> list[Node]:
        survey(wanted, self._graph, self._store)
        for node in wanted:
            node.error = node.error or next((need.error for need in node.needs if need.error), None)
        return [node for node in wanted if not node.record and not node.error]

    def _start_what_fits(self, pending: list[Node]) -> None:
        capacities = self._workers.capacities()
        while (worker := self._least_busy(capacities)) and (node := self._next(pending)):
            job = self._job(node, capacities[worker])
            self._running[self._workers.start(job, worker)] = Attempt(node, job, worker)
            self._watcher.started(node)

    def _least_busy(self, capacities: Mapping[str, Capacity]) -> str | None:
        steps = Counter(attempt.worker for attempt in self._running.values())
        free = (worker for worker, capacity in capacities.items() if steps[worker] < capacity.steps)
        return min(free, key=steps.__getitem__, default=None)

    def _next(self, pending: list[Node]) -> Node | None:
        """A step to start; if possible, not one whose kernels another worker may be compiling."""
        running = [attempt.node for attempt in self._running.values()]
        names = {None, *(node.name for node in running)}
        untried = {node.function for node in running} - self._proven
        taken = {node.step.resource for node in running} - {None}
        ready = [n for n in pending if n.name not in names and n.step.resource not in taken]
        return min(ready, key=lambda node: node.function in untried, default=None)

    def _job(self, node: Node, capacity: Capacity) -> Job:
        assert node.name
        return Job(
            name=node.name,
            title=node.title,
            function=node.step.function,
            arguments=self._graph.arguments(dict(node.step.arguments), self._store.folder),
            ingredients=node.ingredients,
            inputs=[file.path for file in node.files if file.steady],
            draft=self._store.new_draft(node.name),
            threads=capacity.threads,
            memory=capacity.memory,
        )

    def _collect(self, future: Future[Record], wanted: list[Node]) -> None:
        """Pass a result to its node, and to any other that turned out to have the same name."""
        node, job, _ = self._running.pop(future)
        self._proven.add(node.function)
        record, failure = None, None
        try:
            with explained():
                record = self._keep(future.result(), node, job)
        except StepError as error:
            self._deaths[job.name] += 1
            if isinstance(error, DeathError) and self._deaths[job.name] < self._workers.attempts:
                self._watcher.died(node, str(error))
                return
            failure = f"{node.step.label}: {error}"
        finally:
            remove(job.draft)
        for twin in wanted:
            if twin.name == job.name:
                twin.record, twin.error = record, failure
        self._watcher.ended(node, len(self._pending(wanted)))

    def _keep(self, record: Record, node: Node, job: Job) -> Record:
        for file, state in node.files.items():
            if file.steady and state_of(file.path) != state:
                raise InputError("the file changed during the run; run again", file.path)
        return self._store.keep(job.folder, record)
