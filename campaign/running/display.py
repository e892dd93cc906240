"""Telling the user how a run goes, on standard error."""

import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column

from campaign.console import say
from campaign.execution.graph import Node
from campaign.execution.status import Status
from campaign.tables.model import printable

_SECONDS_BETWEEN_LINES = 30
_COMPILING = "compiling kernels, once"


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class Display:
    """A line for each step that ends. Running steps have bars, or in a log a line now and then."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        self._bars = Progress(
            TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True)),
            BarColumn(bar_width=16),
            TimeElapsedColumn(),
            TextColumn("{task.fields[outlook]}", markup=False),
            console=console,
            transient=True,
            refresh_per_second=4,
            disable=not console.is_terminal,
        )
        self._tasks: dict[Node, TaskID] = {}
        self._first_seen: dict[Node, tuple[float, Status]] = {}
        self._last_line = time.monotonic()
        self._told_of_compiling = False
        self.steps_run = 0

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bars.disable:
            self._bars.stop()

    def started(self, node: Node) -> None:
        self._tasks[node] = self._bars.add_task(printable(node.title), total=None, outlook="")

    def advanced(self, node: Node, status: Status) -> None:
        outlook = _COMPILING if status.compiling else self._outlook(node, status)
        total = status.total or None
        self._bars.update(self._tasks[node], completed=status.done, total=total, outlook=outlook)
        news = status.compiling and not self._told_of_compiling
        due = time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES
        if self._bars.disable and outlook and (news or due):
            self._told_of_compiling |= bool(status.compiling)
            self._say(f"{node.title}: {outlook}")

    def died(self, node: Node, reason: str) -> None:
        self._bars.remove_task(self._tasks.pop(node))
        self._first_seen.pop(node, None)
        self._say(f"{node.title}: {reason.partition(';')[0]}, so it starts again.")

    def ended(self, node: Node, steps_left: int) -> None:
        self._bars.remove_task(self._tasks.pop(node))
        self.steps_run += 1
        count = f"[{self.steps_run}/{self.steps_run + steps_left}]"
        if node.record:
            self._say(f"{count} {node.title} ({duration(node.record.cost.seconds)})")
        else:
            self._say(f"{count} {node.scope}: failed at {node.error}".partition("\n")[0])

    def _outlook(self, node: Node, status: Status) -> str:
        """The time left, at the pace since the step's present count began, until that is full."""
        now = time.monotonic()
        since, first = self._first_seen.setdefault(node, (now, status))
        if status.total != first.total or status.done < first.done:
            since, first = self._first_seen[node] = (now, status)
        if status.done in (first.done, status.total) or not status.total:
            return ""
        left = (now - since) * (status.total - status.done) / (status.done - first.done)
        return f"{status.done / status.total:.0%}, about {duration(left)} left"

    def _say(self, line: str) -> None:
        self._last_line = time.monotonic()
        say(line)
