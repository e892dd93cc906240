"""From the `systems` tables to systems, following `extends`."""

from dataclasses import dataclass

from campaign.definition.document import Document, Place, merge
from campaign.definition.schema import SystemTable, Table
from sgm import InputError
from systems.kind import System
from systems.registry import find_kind


@dataclass(frozen=True)
class Entry:
    """A system as it takes part in one task."""

    name: str
    kind: str
    system: System
    sets: tuple[str, ...] | None
    """The sets that it translates; None for all."""
    submit: bool

    @property
    def settings(self) -> Table:
        """All of the system's, as JSON values."""
        return self.system.model_dump(mode="json", by_alias=True)

    def translates(self, set_name: str) -> bool:
        return self.sets is None or set_name in self.sets


class SystemTables:
    """The `systems` tables of a campaign file, with one task's own laid over them."""

    def __init__(self, document: Document, task: str, tables: dict[str, Table]):
        self.document, self.task, self._tables = document, task, tables

    def table(self, name: str, place: Place) -> Table:
        """All the keys of a system, with those that it inherits. `submit` is not inherited."""
        return self.resolve({"extends": name}, place)

    def resolve(self, table: Table, place: Place) -> Table:
        """`table` laid over the system that it `extends`, and so on."""
        chain: list[str] = []
        while "extends" in table:
            table = dict(table)
            name = str(table.pop("extends"))
            self.document.require([name], self._tables, "system", place)
            if name in chain:
                circle = " extends ".join([*chain, name])
                raise self.document.error(place, f"{circle}; break the circle")
            chain.append(name)
            place = ("systems", name, "extends")
            inherited = {key: value for key, value in self._tables[name].items() if key != "submit"}
            table = merge(inherited, table)
        return table

    def entries(self, tasks: list[str]) -> dict[str, Entry]:
        """The systems that take part in this task, which is one of `tasks`."""
        entries = {}
        for name, own in self._tables.items():
            place = ("systems", name)
            table = self.resolve(own, (*place, "extends"))
            allowed = self.head(table, place).tasks
            self.document.require(allowed or (), tasks, "task", (*place, "tasks"))
            if allowed is None or self.task in allowed:
                entries[name] = self.entry(name, table, place)
        return entries

    def head(self, table: Table, place: Place) -> SystemTable:
        keys = {key: value for key, value in table.items() if key in SystemTable.model_fields}
        return self.document.validate(SystemTable, keys, place)

    def entry(self, name: str, table: Table, place: Place) -> Entry:
        """The system of a table that extends nothing."""
        head = self.head(table, place)
        try:
            kind = find_kind(head.kind)
        except InputError as error:
            raise self.document.error((*place, "kind"), str(error)) from None
        own = {key: value for key, value in table.items() if key not in SystemTable.model_fields}
        system = self.document.validate(kind, own, place)
        return Entry(name, head.kind, system, head.sets, head.submit)
