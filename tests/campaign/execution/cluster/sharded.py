"""A kind of system whose shards say where they run, and wait while a test holds them."""

import os
import time
from functools import partial
from pathlib import Path

from sgm import InputError
from systems.kind import write_output
from systems.shards import in_shards
from systems.step import Step
from tests.campaign.toy import Toy, translate

SIGNALS = Path("signals")
"""Relative, as a user's paths may be."""


class Sharded(Toy):
    def output(self, task, text):
        return Step("decode", decode, self.model(task) | {"lines": text.source})


def decode(work, table, lines):
    sign("step")
    shards = (lines[start : start + 4] for start in range(0, len(lines), 4))
    parts = in_shards(work, partial(decode_shard, table), shards)
    write_output(work.folder, (line for part in parts for line in part))


def decode_shard(table, lines):
    sign("shard")
    while (SIGNALS / "hold").exists():
        time.sleep(0.02)
    if (SIGNALS / "refuse").exists():
        raise InputError("this will not do", "corpus", 7)
    if (SIGNALS / "toil").exists():
        started = time.process_time()
        while time.process_time() < started + 0.05:
            pass
    return translate(table, "", lines)


def sign(role):
    (SIGNALS / f"{role} {os.getppid()} {os.getpid()}").touch()
