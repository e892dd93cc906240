"""Running a campaign from Python."""

from collections.abc import Sequence
from pathlib import Path

from campaign.results import Results
from campaign.running.run import Request, Run
from campaign.running.translate import load_system

__all__ = ["load_system", "run"]


def run(
    campaign: Path | str,
    *,
    data: Path | str | None = None,
    out: Path | str | None = None,
    tasks: Sequence[str] = (),
    systems: Sequence[str] = (),
    overrides: Sequence[str] = (),
    jobs: int | None = None,
    memory: float | None = None,
    scheduler: str | None = None,
) -> Results:
    """Do what `campaign run` does, and return what it writes to `results.json`.

    Bad input raises `sgm.InputError`. A system that fails is listed in the results' `failures`.
    """
    folders = Path(data) if data else None, Path(out) if out else None
    tasks, systems, overrides = (
        [x] if isinstance(x, str) else x for x in (tasks, systems, overrides)
    )
    request = Request(str(campaign), *folders, tasks, systems, overrides, jobs, memory, scheduler)
    results, _ = Run(request).execute()
    return results
