"""One attempt at a step, in any process that can see the run folder."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from campaign.execution.errors import explained
from campaign.execution.graph import function_name
from campaign.execution.machine import describe_machine
from campaign.execution.store import Record, seal
from systems.step import Work
from systems.threads import Cluster


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    function: Callable[..., None]
    arguments: dict[str, Any]
    ingredients: dict[str, str]
    inputs: list[Path]
    """The user's files that the step reads."""
    draft: Path
    """An empty folder for this attempt alone."""
    threads: int
    memory: int

    @property
    def folder(self) -> Path:
        return self.draft / "files"

    @property
    def status(self) -> Path:
        """The file through which the step's progress is told."""
        return self.draft / "status"


def perform(job: Job, cluster: Cluster | None = None) -> Record:
    """Run a step and seal `job.folder`, or raise `StepError`.

    Only the scheduler moves a folder into the store, so an attempt that it gave up does no harm.
    """
    from campaign.execution.meter import Meter  # It loads Numba, which only workers need.

    with explained():
        job.folder.mkdir()
        with Meter(job.status) as meter:
            work = Work(
                job.folder,
                job.threads,
                job.memory,
                meter.progress,
                cluster=cluster,
                scratch=job.draft,
            )
            job.function(work, **job.arguments)
        meter.cost.cpu_seconds += cluster.cpu_seconds if cluster else 0
        record = Record(
            name=job.name,
            title=job.title,
            function=function_name(job.function),
            ingredients=job.ingredients,
            facts=to_jsonable_python(work.facts, inf_nan_mode="null"),
            cost=meter.cost,
            machine=describe_machine(),
        )
        return seal(job.folder, record)
