"""Timing whole processes."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from campaign.tables import Cell

Command = Sequence[str | Path | int]

CAMPAIGN = Path(sys.executable).with_name("campaign")
RECORDED = "† The peer was not given, so this is its recorded figure from another machine."


class Timed(NamedTuple):
    seconds: float
    """CPU time, that of child processes included."""
    errors: str


def timed(
    command: Command, stdin: Path | None = None, stdout: Path | None = None, cwd: Path | None = None
) -> Timed:
    with (
        Path(stdin or os.devnull).open("rb") as reading,
        Path(stdout or os.devnull).open("wb") as writing,
    ):
        before = os.times()
        streams = {"stdin": reading, "stdout": writing, "stderr": subprocess.PIPE}
        done = subprocess.run(list(map(str, command)), check=True, cwd=cwd, **streams)
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return Timed(seconds, done.stderr.decode(errors="replace"))


def peer_cell(measured: float | None, recorded: float) -> Cell:
    return Cell(recorded, "†") if measured is None else Cell(measured)
