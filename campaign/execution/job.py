"""One step at work, in any process that can see the run folder."""

import errno
import shutil
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from campaign.execution.digests import state_of
from campaign.execution.graph import function_name
from campaign.execution.machine import describe_machine
from campaign.execution.store import Record, Store
from metrics.errors import MetricError
from sgm.errors import InputError
from systems.step import Work


class StepError(Exception):
    """A step's failure, in words for the user."""


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    function: Callable[..., None]
    arguments: dict[str, Any]
    ingredients: dict[str, str]
    files: dict[Path, str]
    """The user's files that the step reads, each with its state when the step was named."""
    draft: Path
    threads: int
    memory: int

    @property
    def status(self) -> Path:
        """The file through which the step's progress is told."""
        return self.draft / "status"


def perform(job: Job) -> Record:
    """Run a step and store it, or raise `StepError` and store nothing."""
    try:
        return _perform(job)
    except (InputError, MetricError) as error:
        raise StepError(str(error)) from None
    except MemoryError:
        raise StepError("out of memory; a lower --jobs runs fewer steps at once") from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise StepError("the disk is full; make room and run again to resume") from None
        raise StepError(str(error)) from None
    except Exception as error:
        raise StepError(f"{error!r}\n{traceback.format_exc().rstrip()}") from None
    finally:
        shutil.rmtree(job.draft, ignore_errors=True)


def _perform(job: Job) -> Record:
    from campaign.execution.meter import Meter  # It loads Numba, which only workers need.

    folder = job.draft / "files"
    folder.mkdir(parents=True)
    with Meter(job.status) as meter:
        work = Work(folder, job.threads, job.memory, meter.progress)
        job.function(work, **job.arguments)
    for path, state in job.files.items():
        if state_of(path) != state:
            raise InputError("the file changed during the run; run again", path)
    record = Record(
        name=job.name,
        title=job.title,
        function=function_name(job.function),
        ingredients=job.ingredients,
        facts=to_jsonable_python(work.facts, inf_nan_mode="null"),
        cost=meter.cost,
        machine=describe_machine(),
    )
    return Store(job.draft.parent).keep(folder, record)
