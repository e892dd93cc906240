"""This machine's worker processes.

The standard library's pool cannot stop a running call, and one crash fails all of its calls.
"""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from campaign.execution.child import Child, Result
from campaign.execution.errors import StepError
from campaign.execution.job import Job, perform
from campaign.execution.scheduler import Capacity
from campaign.execution.store import Record


@dataclass
class ThisMachine:
    """The `Workers` of a run without a cluster."""

    pool: Executor
    capacity: Capacity
    attempts: int = 1

    def capacities(self) -> Mapping[str, Capacity]:
        return {"localhost": self.capacity}

    def start(self, job: Job, worker: str) -> Future[Record]:
        return self.pool.submit(perform, job)


class LocalPool(ThreadPoolExecutor):
    """Runs each call in one of `size` processes, which start when first needed and are reused."""

    def __init__(self, size: int):
        super().__init__(size)
        self._guard = threading.Lock()
        self._children: list[Child] = []
        self._idle: list[Child] = []
        self._closed = False

    def submit(self, call: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._call, partial(call, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the processes and their children, whatever they are doing."""
        with self._guard:
            self._closed = True
        for child in self._children:
            child.kill()
        super().shutdown(cancel_futures=True)
        for child in self._children:
            child.close()

    def _call(self, call: Callable[[], Result]) -> Result:
        child = self._borrow()
        try:
            return child.call(call)
        finally:
            if child.is_alive:
                self._idle.append(child)

    def _borrow(self) -> Child:
        with self._guard:
            if self._closed:
                raise StepError("the run was stopped")
            if self._idle:
                return self._idle.pop()
            self._children.append(Child())
            return self._children[-1]
