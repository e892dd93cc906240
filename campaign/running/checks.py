"""Faults that are looked for before any training starts."""

from collections import deque
from collections.abc import Sequence

from campaign.definition.campaign import Campaign
from campaign.definition.document import suggestion
from campaign.execution.graph import Node
from campaign.running.plan import TaskPlan
from sgm import InputError, read_lines, read_parallel


def check_choices(campaign: Campaign, tasks: Sequence[str], systems: Sequence[str]) -> None:
    studies = {study.name: None for task in campaign.tasks.values() for study in task.studies}
    for option, names, known in (
        ("task", tasks, list(campaign.tasks)),
        ("system", systems, [*campaign.file.systems, *studies]),
    ):
        for name in names:
            if name not in known:
                raise InputError(
                    f"--{option} {name}: not in this campaign; {suggestion(name, known)}"
                )


def check_corpora(plans: list[TaskPlan], wanted: list[Node]) -> None:
    """Read through the corpora that steps are about to use, for their encoding and line counts."""
    unread = {file for node in wanted if not node.record for file in node.files}
    for task in (plan.loaded.task for plan in plans):
        for bitext in task.parallel:
            if unread & (sides := {bitext.source, bitext.target}):
                paths, encoding = (bitext.source.path, bitext.target.path), bitext.source.encoding
                deque(read_parallel(*paths, encoding=encoding), maxlen=0)
                unread -= sides
        for file in (*task.monolingual, *task.segmented):
            if file in unread:
                deque(read_lines(file.path, file.encoding), maxlen=0)
                unread.remove(file)
