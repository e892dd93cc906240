"""Running the steps that are missing, each as soon as its needs are met."""

from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from typing import Protocol

from campaign.execution.graph import Graph, Node
from campaign.execution.job import Job, perform
from campaign.execution.status import Status, read_status
from campaign.execution.store import Record, Store

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Capacity:
    """How many steps run at once, and what each is given."""

    steps: int
    threads: int
    memory: int

    @classmethod
    def of_machine(cls, jobs: int, memory: int) -> "Capacity":
        """A few steps at once fill the gaps that each leaves in the use of its threads."""
        steps = max(1, min(jobs, 4, memory // 2**30))
        return cls(steps, jobs, memory // steps)


class Watcher(Protocol):
    def started(self, node: Node) -> None: ...
    def advanced(self, node: Node, status: Status) -> None: ...
    def ended(self, node: Node, steps_left: int) -> None: ...


def survey(nodes: Iterable[Node], graph: Graph, store: Store) -> None:
    """Name each node whose needs are finished, and give it its record if the store has it."""
    for node in nodes:
        if node.name is None and all(need.record for need in node.needs):
            node.record = store.find(graph.give_name(node))


class Scheduler:
    """Feeds any `Executor` whose workers can see the store's folder."""

    def __init__(self, graph: Graph, store: Store, pool: Executor, capacity: Capacity):
        self._graph, self._store, self._pool, self._capacity = graph, store, pool, capacity
        self._running: dict[Future[Record], tuple[Node, Job]] = {}
        self._proven: set[str] = set()

    def run(self, wanted: list[Node], watcher: Watcher) -> None:
        """Give each of `wanted`, which includes all its needs, a record or an error."""
        while pending := self._pending(wanted):
            while len(self._running) < self._capacity.steps and (node := self._next(pending)):
                job = self._job(node)
                self._running[self._pool.submit(perform, job)] = (node, job)
                watcher.started(node)
            while not (ended := wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done):
                for node, job in self._running.values():
                    if status := read_status(job.status):
                        watcher.advanced(node, status)
            for future in ended:
                node = self._collect(future, pending)
                watcher.ended(node, len(self._pending(wanted)))

    def _pending(self, wanted: list[Node]) -> list[Node]:
        survey(wanted, self._graph, self._store)
        for node in wanted:
            node.error = node.error or next((need.error for need in node.needs if need.error), None)
        return [node for node in wanted if not node.record and not node.error]

    def _next(self, pending: list[Node]) -> Node | None:
        """A step to start; if possible, not one whose kernels another worker may be compiling."""
        running = [node for node, _ in self._running.values()]
        names = {None, *(node.name for node in running)}
        untried = {node.function for node in running} - self._proven
        taken = {node.step.resource for node in running} - {None}
        ready = [n for n in pending if n.name not in names and n.step.resource not in taken]
        return min(ready, key=lambda node: node.function in untried, default=None)

    def _job(self, node: Node) -> Job:
        assert node.name
        return Job(
            name=node.name,
            title=node.title,
            function=node.step.function,
            arguments=self._graph.arguments(dict(node.step.arguments), self._store.folder),
            ingredients=node.ingredients,
            files={file.path: state for file, state in node.files.items() if file.steady},
            draft=self._store.draft(node.name),
            threads=self._capacity.threads,
            memory=self._capacity.memory,
        )

    def _collect(self, future: Future[Record], pending: list[Node]) -> Node:
        """Pass a result to its node, and to any other that turned out to have the same name."""
        node, job = self._running.pop(future)
        self._proven.add(node.function)
        for twin in pending:
            if twin.name == job.name:
                if error := future.exception():
                    twin.error = f"{node.step.label}: {error}"
                else:
                    twin.record = future.result()
        return node
