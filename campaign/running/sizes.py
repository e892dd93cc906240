"""The size of the data and what cleaning dropped, from the facts that steps report."""

from collections.abc import Iterator
from typing import Any

from campaign.results import Results, SystemSummary, TaskSummary
from campaign.running.columns import Cells
from campaign.tables import Column, Table

Facts = dict[str, Any]


def data_tables(results: Results) -> dict[str, Table]:
    return {"data": _sizes_table(results), "cleaning": _cleaning_table(results)}


def describe_sizes(facts: Facts) -> str:
    """A system's training data in a sentence, if its steps report any."""
    parts = []
    if corpus := facts.get("corpus"):
        source, target = corpus["source"], corpus["target"]
        words = f"{source['words']:,} and {target['words']:,} words"
        parts.append(f"{source['sentences']:,} sentence pairs ({words}) after cleaning")
    if text := facts.get("monolingual"):
        parts.append(f"{text['sentences']:,} monolingual sentences ({text['words']:,} words)")
    return f"Data: {', and '.join(parts)}." if parts else ""


def _sizes_table(results: Results) -> Table:
    rows: list[Cells] = []
    for task in results.tasks:
        if corpora := list(_corpora(task)):
            rows += ([task.id, label, *_size_cells(size)] for label, size in corpora)
            for each in task.sets:
                label = f"{each.name}, {_references(each.references)}"
                rows.append([task.id, label, each.segments, None, None, None])
    counts = [Column(title, ",d") for title in ("Sentences", "Words", "Types")]
    columns = [Column("Task"), Column("Text"), *counts, Column("Length", ".1f")]
    notes = ["Types are distinct words. Length is the mean, in words.", *_overlaps(results)]
    return Table(f"{results.title}: data after cleaning", columns, rows, notes, grouped=True)


def _corpora(task: TaskSummary) -> Iterator[tuple[str, Facts]]:
    for which, system in _by_corpus(task).items():
        corpus = system.facts["corpus"]
        yield f"parallel {task.source_language}{which}", corpus["source"]
        yield f"parallel {task.target_language}{which}", corpus["target"]
    if size := _first_fact(task, "monolingual"):
        yield f"monolingual {task.target_language}", size


def _by_corpus(task: TaskSummary) -> dict[str, SystemSummary]:
    """The first system for each parallel corpus, under its name if there are several."""
    systems: dict[int, SystemSummary] = {}
    for system in task.systems:
        if corpus := system.facts.get("corpus"):
            dropped = sum(system.facts.get("cleaning", {}).values())
            systems.setdefault(corpus["source"]["sentences"] + dropped, system)
    return {f" ({each.name})" if len(systems) > 1 else "": each for each in systems.values()}


def _first_fact(task: TaskSummary, key: str) -> Facts:
    return next((system.facts[key] for system in task.systems if key in system.facts), {})


def _size_cells(size: Facts) -> Cells:
    length = size["words"] / size["sentences"] if size["sentences"] else None
    return [size["sentences"], size["words"], size["vocabulary"], length]


def _references(count: int) -> str:
    return {0: "blind", 1: "1 reference"}.get(count, f"{count} references")


def _overlaps(results: Results) -> Iterator[str]:
    for task in results.tasks:
        for each in task.sets:
            if each.in_training:
                share = f"{each.in_training:,} of the {each.segments:,} source segments"
                yield f"{task.id}: {share} of {each.name} also occur in the training text."


def _cleaning_table(results: Results) -> Table:
    dropped = {}
    for task in results.tasks:
        for which, system in _by_corpus(task).items():
            dropped[task.id, f"parallel{which}"] = system.facts.get("cleaning", {})
        if counts := _first_fact(task, "monolingual_cleaning"):
            dropped[task.id, "monolingual"] = counts
    reasons = list(dict.fromkeys(r for counts in dropped.values() for r in counts if counts[r]))
    columns = [Column("Task"), Column("Text"), *(Column(r.capitalize(), ",d") for r in reasons)]
    rows = [[*key, *map(counts.get, reasons)] for key, counts in dropped.items() if reasons]
    return Table(f"{results.title}: lines that cleaning left out", columns, rows, grouped=True)
