"""Faults that are looked for before any training starts."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from campaign.console import say
from campaign.data.drift import find_drift
from campaign.definition.campaign import Campaign
from campaign.definition.document import suggestion
from campaign.execution.graph import Node
from campaign.running.plan import TaskPlan
from sgm import InputError, read_lines
from systems.step import InputFile
from systems.text.files import read_corpus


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
    """Read through the corpora that steps are about to use. All their faults are raised at once."""
    unread = {file for node in wanted if not node.record for file in node.files}
    faults: list[InputError] = []
    for task in (plan.loaded.task for plan in plans):
        corpora = [
            *((bitext.source, bitext.target) for bitext in task.parallel),
            *((file,) for file in (*task.monolingual, *task.segmented)),
        ]
        for files in corpora:
            if unread.intersection(files):
                unread.difference_update(files)
                faults += _faults(files)
    if faults:
        raise InputError("\n".join(map(str, faults)))


def _faults(files: Sequence[InputFile]) -> Iterator[InputError]:
    """Of the encodings and line counts of a corpus. Sides that are out of step get a warning."""
    lengths = []
    for file in files:
        try:
            lengths.append(np.fromiter(map(len, read_lines(file.path, file.encoding)), np.int32))
        except InputError as error:
            yield error
    if len(lengths) < 2:
        return
    if drift := find_drift(*lengths):
        say(
            f"warning: {files[0].path} and {files[1].path.name} seem out of step in about "
            f"{drift.lines:,} lines between {drift.first:,} and {drift.last:,}; look for a line "
            f"that one of them lacks near either end."
        )
    if len(lengths[0]) != len(lengths[1]):
        try:
            deque(read_corpus(files), maxlen=0)
        except InputError as error:
            yield error
