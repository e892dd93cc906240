"""The kind `combined`: for each segment, the candidate that the members agree with most."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field

from metrics.protocols import VERSION as METRICS_VERSION
from sgm import InputError
from systems.combination.choosing import Choice, combine_set, weigh_members
from systems.kind import Proposer, System, Task, Text, Translator
from systems.registry import find_kind, kind_of
from systems.step import Settings, Step


class CombinedTuning(Settings):
    """How the members are weighed on the dev set."""

    seed: Annotated[int, Field(ge=0)] = 0
    """It is added to the members' seeds, so that a repeat combines their repeats."""


class Combined(System):
    """A minimum-Bayes-risk combination of other systems, of any kinds."""

    members: Annotated[tuple[str, ...], Field(min_length=1)]
    """The names of the systems. Each must translate the dev set too."""
    tuning: CombinedTuning = CombinedTuning()
    """How the members are weighed on the dev set."""

    def output(self, task: Task, text: Text) -> Step:
        arguments = {"outputs": self._outputs(task, text), "choice": self._weigh(task)}
        return Step(f"combine systems on {text.name}", combine_set, arguments)

    def model(self, task: Task) -> dict[str, Step]:
        return {"choice": self._weigh(task)} | {
            f"{number}/{part}": step
            for number, member in enumerate(self._members(task).values())
            for part, step in member.model(task).items()
        }

    def load(self, folders: Mapping[str, Path], threads: int) -> Translator:
        choice = Choice.load(folders["choice"])

        def proposer(number: int, kind: str, settings: Mapping[str, object]) -> Proposer:
            prefix = f"{number}/"
            own = {k.removeprefix(prefix): v for k, v in folders.items() if k.startswith(prefix)}
            return find_kind(kind).model_validate(settings).load_proposer(own, threads)

        proposers = [proposer(n, *member) for n, member in enumerate(choice.members.values())]
        return lambda lines: choice.choose([each(lines) for each in proposers]) if lines else []

    def describe(self) -> str:
        return f"A minimum-Bayes-risk combination of the systems {', '.join(self.members)}."

    def overlap(self, task: Task, text: Text) -> Step | None:
        steps = (member.overlap(task, text) for member in self._members(task).values())
        return next(filter(None, steps), None)

    def export(self, task: Task, text: Text) -> Step | None:
        """The files of the first member that has any."""
        steps = (member.export(task, text) for member in self._members(task).values())
        return next(filter(None, steps), None)

    def _members(self, task: Task) -> dict[str, System]:
        for name in self.members:
            if name not in task.systems:
                raise InputError(
                    f"members: no system {name}; choose from {', '.join(task.systems)}"
                )
            if isinstance(task.systems[name], Combined):
                raise InputError(f"members: {name} is a combination; name its members instead")
        return {name: task.systems[name].reseeded(self.tuning.seed) for name in self.members}

    def _outputs(self, task: Task, text: Text) -> list[Step]:
        for name in self.members:
            if name in task.only_sets and text.name not in task.only_sets[name]:
                raise InputError(
                    f"members: {name} does not translate the set {text.name!r}; add that to its "
                    "`sets`, since members need the dev set and every set of their combination"
                )
        return [member.output(task, text) for member in self._members(task).values()]

    def _weigh(self, task: Task) -> Step:
        members, dev = self._members(task), task.development()
        assert task.dev
        arguments = {
            "outputs": self._outputs(task, task.dev),
            "members": {
                k: (kind_of(v), v.model_dump(mode="json", by_alias=True))
                for k, v in members.items()
            },
            "dev": dev,
            "seed": self.tuning.seed,
        }
        return Step("weigh the combined systems", weigh_members, arguments, METRICS_VERSION)
