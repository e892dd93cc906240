"""A task's definition joined with its data."""

from dataclasses import dataclass
from pathlib import Path

from campaign.console import say
from campaign.data.encodings import Encodings
from campaign.data.folder import DEV, DataFolder
from campaign.data.sample import LANGUAGES, sample_folder
from campaign.definition.campaign import Campaign, TaskDefinition
from metrics import MetricError, Protocol
from sgm import EvaluationSet, InputError, language_code
from systems.kind import Task, Text


@dataclass(frozen=True)
class LoadedTask:
    definition: TaskDefinition
    task: Task
    sets: dict[str, EvaluationSet]
    texts: dict[str, Text]
    metrics: tuple[str, ...]


def uses_sample(campaign: Campaign, data: Path | None) -> bool:
    return data is None and campaign.file.data is None and campaign.file.sample is not None


def find_data(campaign: Campaign, data: Path | None) -> DataFolder:
    """The folder that the user names, or else the file's `data`, its sample, or its own folder."""
    file = campaign.file
    encodings = Encodings(file.encoding, file.encodings)
    if file.sample and uses_sample(campaign, data):
        campaign.document.require(file.sample.tasks, file.tasks, "task", ("sample", "tasks"))
        for task in file.sample.tasks:
            if {file.tasks[task].source, file.tasks[task].target} != set(LANGUAGES):
                message = f"the sample is Chinese and English, unlike {task}; set `data`"
                raise campaign.document.error(("sample", "tasks"), message)
        sources = {task: file.tasks[task].source for task in file.sample.tasks}
        data, encodings = sample_folder(file.sample, sources, say), Encodings()
    data = data or campaign.document.folder / Path(file.data or "").expanduser()
    if not data.is_dir():
        raise InputError("there is no such data folder", data)
    languages = {side for task in file.tasks.values() for side in (task.source, task.target)}
    return DataFolder(data, encodings, sorted(languages), say)


def load_task(
    campaign: Campaign, definition: TaskDefinition, data: DataFolder, memory: int
) -> LoadedTask:
    table = definition.table
    source, target = (
        language_code(name, cwmt=table.dialect == "cwmt") or name
        for name in (table.source, table.target)
    )
    sets = data.sets(definition.id, target)
    for each in sets.values():
        _check_languages(each, source, target)
    texts = {name: _text(name, each) for name, each in sets.items()}
    metrics = metric_names(campaign, Protocol(table.protocol, target), table.metrics)
    task = Task(
        id=definition.id,
        source_language=source,
        target_language=target,
        protocol=table.protocol,
        metric=metrics[0],
        parallel=tuple(data.parallel(table.corpora, table.source, table.target)),
        monolingual=tuple(data.monolingual(table.target)),
        segmented=tuple(data.segmented()),
        dev=texts.get(DEV),
        systems={name: entry.system for name, entry in definition.entries.items()},
        only_sets={k: v.sets for k, v in definition.entries.items() if v.sets is not None},
        memory=memory,
    )
    return LoadedTask(definition, task, sets, texts, metrics)


def metric_names(campaign: Campaign, protocol: Protocol, names: tuple[str, ...]) -> tuple[str, ...]:
    """The proper names of metrics; by default, the protocol's."""
    try:
        return tuple(protocol.metric(name).name for name in names) or protocol.columns
    except MetricError as error:
        raise campaign.document.error(("metrics",), str(error)) from None


def _text(name: str, segments: EvaluationSet) -> Text:
    references = segments.references if name == DEV else ()
    return Text(name, segments.sources or (), references, segments.frame)


def _check_languages(segments: EvaluationSet, source: str, target: str) -> None:
    found = (segments.source_language or source, segments.target_language or target)
    if found != (source, target):
        message = f"the set is from {found[0]} into {found[1]}, but its task is from {source}"
        raise InputError(
            f"{message} into {target}; move it, or correct either", segments.frame.path
        )
