"""A campaign as its file defines it, with every name and setting checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from campaign.definition.document import Document, merge, read_document
from campaign.definition.entries import Entry, SystemTables
from campaign.definition.schema import CampaignFile, Rules, StudyTable, TaskTable
from campaign.definition.studies import Study, Variants

SEEDS_STUDY = "seeds"
MAX_NAME_BYTES = 60


@dataclass(frozen=True)
class TaskDefinition:
    id: str
    table: TaskTable
    """With the campaign's rules, where the task has none of its own."""
    entries: dict[str, Entry]
    studies: list[Study]


@dataclass(frozen=True)
class Campaign:
    name: str
    file: CampaignFile
    document: Document
    tasks: dict[str, TaskDefinition]

    @property
    def title(self) -> str:
        return self.file.title or self.name


def read_campaign(campaign: str, overrides: Sequence[str] = ()) -> Campaign:
    """A built-in campaign or a TOML file, with each `KEY=VALUE` of `overrides` applied."""
    document = read_document(campaign, overrides)
    file = document.validate(CampaignFile, document.table)
    _check_names(document, file)
    tasks = {task: _task(document, file, task) for task in file.tasks}
    _check_rankings(document, file, tasks)
    name = file.name or re.sub(r"[^\w-]", "-", Path(document.name).stem)
    return Campaign(name, file, document, tasks)


def _task(document: Document, file: CampaignFile, task: str) -> TaskDefinition:
    table = file.tasks[task]
    inherited = Rules.model_fields.keys() - table.model_fields_set
    table = table.model_copy(update={key: getattr(file, key) for key in inherited})
    document.require(table.systems, file.systems, "system", ("tasks", task, "systems"))
    tables = SystemTables(document, task, merge(file.systems, table.systems))
    entries = tables.entries(list(file.tasks))
    submitted = [name for name, entry in entries.items() if entry.submit]
    if table.primary is not None:
        place = ("primary",) if "primary" in inherited else ("tasks", task, "primary")
        document.require([table.primary], submitted, f"submitted system of {task} named", place)
    studies = {
        name: study
        for name, study in file.studies.items()
        if study.base in entries and (study.tasks is None or task in study.tasks)
    }
    variants = Variants(tables, entries)
    built = [variants.study(name, study, file.seeds) for name, study in studies.items()]
    if file.seeds > 1 and submitted and SEEDS_STUDY not in studies:
        built.append(_seeds_study(variants, submitted, file.seeds))
    return TaskDefinition(task, table, entries, built)


def _seeds_study(variants: Variants, systems: list[str], seeds: int) -> Study:
    changes = {name: {"extends": name} for name in systems}
    table = StudyTable(title="The systems over tuning seeds", base=systems[0], changes=changes)
    study = variants.study(SEEDS_STUDY, table, seeds)
    return replace(study, rows=tuple(replace(row, baseline=None) for row in study.rows))


def _check_names(document: Document, file: CampaignFile) -> None:
    for section in ("tasks", "systems", "studies"):
        seen: dict[str, str] = {}
        for name in getattr(file, section):
            if not name.strip() or len(name.encode()) > MAX_NAME_BYTES:
                raise document.error((section, name), f"a name has 1 to {MAX_NAME_BYTES} bytes")
            if (twin := seen.setdefault(name.casefold(), name)) != name:
                message = f"some disks cannot tell this name from {twin!r}; rename one"
                raise document.error((section, name), message)
    for name, study in file.studies.items():
        document.require([study.base], file.systems, "system", ("studies", name, "base"))
        document.require(study.tasks or (), file.tasks, "task", ("studies", name, "tasks"))


def _check_rankings(
    document: Document, file: CampaignFile, tasks: dict[str, TaskDefinition]
) -> None:
    studies = {study.name: study for task in tasks.values() for study in task.studies}
    for name, ranking in file.rankings.items():
        for label, factor in ranking.factors.items():
            place = ("rankings", name, "factors", label)
            document.require([factor.study], studies, "study", place)
            if factor.row is not None:
                rows = [row.label for row in studies[factor.study].rows if row.baseline]
                document.require([factor.row], rows, "row", place)
