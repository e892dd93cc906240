"""From a `studies` table to its rows, and the variants of the base system that they need."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count, product
from typing import Any

from campaign.definition.document import Place, merge, nest
from campaign.definition.entries import Entry, SystemTables
from campaign.definition.schema import StudyTable, Table

MAX_GRID = 1000


@dataclass(frozen=True)
class Row:
    label: str
    entries: tuple[Entry, ...]
    """One for each tuning seed."""
    baseline: str | None
    point: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    name: str
    table: StudyTable
    axes: tuple[str, ...]
    rows: tuple[Row, ...]

    @property
    def title(self) -> str:
        return self.table.title or self.name


class Variants:
    """Builds one task's studies. A variant that equals a known system is that system."""

    def __init__(self, tables: SystemTables, entries: dict[str, Entry]):
        self._tables, self._known = tables, dict(entries)

    def study(self, name: str, study: StudyTable, seeds: int) -> Study:
        place = ("studies", name, "grid" if study.grid else "changes")
        axes = dict(_axes(study.grid))
        points = self._points(axes, place) if axes else _changes(study)
        rows: list[Row] = []
        for label, changes, point in points:
            where = place if axes else (*place, label)
            table = self._tables.resolve({"extends": study.base} | changes, where)
            if study.sets is not None:
                table["sets"] = study.sets
            entries = self._repeats(f"{name}.{_slug(label)}", table, where, study.seeds or seeds)
            baseline = rows[-1 if study.cumulative else 0].label if rows else None
            rows.append(Row(label, entries, baseline, point))
        return Study(name, study, tuple(".".join(keys) for keys in axes), tuple(rows))

    def _points(
        self, axes: dict[tuple[str, ...], Any], place: Place
    ) -> Iterator[tuple[str, Table, tuple[str, ...]]]:
        for keys, values in axes.items():
            if not (isinstance(values, list) and values):
                raise self._tables.document.error((*place, *keys), "give a list of values")
        if math.prod(map(len, axes.values())) > MAX_GRID:
            raise self._tables.document.error(place, f"a grid has at most {MAX_GRID:,} points")
        for values in product(*axes.values()):
            point = tuple(map(_spell, values))
            label = ", ".join(f"{k[-1]} = {v}" for k, v in zip(axes, point, strict=True))
            yield label, reduce(merge, map(nest, axes, values)), point

    def _repeats(self, name: str, table: Table, place: Place, seeds: int) -> tuple[Entry, ...]:
        first = self._variant(name, table, place)
        seed = getattr(getattr(first.system, "tuning", None), "seed", None)
        if not isinstance(seed, int):
            return (first,)
        others = (
            self._variant(
                f"{first.name}.seed{other}", merge(table, {"tuning": {"seed": other}}), place
            )
            for other in range(seed + 1, seed + seeds)
        )
        return (first, *others)

    def _variant(self, name: str, table: Table, place: Place) -> Entry:
        entry = self._tables.entry(name, table, place)
        for known in self._known.values():
            covers = known.sets is None or (entry.sets and set(entry.sets) <= set(known.sets))
            if known.system == entry.system and covers:
                return known
        taken = {known.casefold() for known in self._known}
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        name = next(each for each in names if each.casefold() not in taken)
        self._known[name] = replace(entry, name=name, submit=False)
        return self._known[name]


def _changes(study: StudyTable) -> Iterator[tuple[str, Table, tuple[str, ...]]]:
    """The base comes first, unless a change is the baseline."""
    if study.baseline is None and study.base not in study.changes:
        yield study.base, {}, ()
    so_far: Table = {}
    for label, changes in study.changes.items():
        so_far = merge(so_far, changes) if study.cumulative else changes
        yield label, so_far, ()


def _axes(grid: Table, outer: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in grid.items():
        keys = (*outer, *key.split("."))
        yield from _axes(value, keys) if isinstance(value, dict) and value else [(keys, value)]


def _spell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _slug(label: str) -> str:
    return "-".join(re.findall(r"\w+", label.lower()))[:40] or "variant"
