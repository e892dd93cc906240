"""Using a finished run's system on new text."""

from collections.abc import Iterable
from pathlib import Path

from campaign.definition.document import suggestion
from campaign.execution.digests import noted_in_cache
from campaign.execution.machine import cores
from campaign.execution.store import Store
from campaign.running.folder import RunFolder
from sgm import InputError
from systems.kind import Translator
from systems.registry import find_kind


def load_system(run: Path | str, task: str, system: str, threads: int | None = None) -> Translator:
    """A function from a list of source segments to their translations.

    It needs only the run folder, wherever that now lies, and writes nothing there.
    """
    folder = RunFolder.existing(Path(run))
    tasks = {name: stored.systems for name, stored in folder.manifest.tasks.items()}
    if task not in tasks:
        raise InputError(f"the run has no finished task {task!r}; {suggestion(task, tasks)}", run)
    if system not in tasks[task]:
        message = f"{task} has no finished system {system!r}; {suggestion(system, tasks[task])}"
        raise InputError(message, run)
    stored = tasks[task][system]
    folders = {part: folder.store.folder / name for part, name in stored.model.items()}
    _check_steps(folder, stored.model.values())
    return find_kind(stored.kind).model_validate(stored.settings).load(folders, threads or cores())


def _check_steps(folder: RunFolder, names: Iterable[str]) -> None:
    with noted_in_cache(folder.path, folder.digests.remembered) as digests:
        store = Store(folder.store.folder, digests)
        for name in names:
            if not store.find(name):
                message = "this step is damaged or missing; `campaign run` remakes it"
                raise InputError(message, store.folder / name)
