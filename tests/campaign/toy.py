"""A kind of system that trains in an instant, registered as another package would register it."""

import json
import mmap
import os
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from typing import Literal

from sgm import InputError, read_lines, read_parallel
from systems.kind import System, write_output
from systems.step import File, Settings, Step


class Tuning(Settings):
    seed: int = 1
    noise: float = 0.0
    """The share of characters to forget, at random."""


class Toy(System):
    """Replaces each character by the word that goes with it most."""

    tuning: Tuning = Tuning()
    suffix: str = ""
    stop_words: File | None = None
    pause: float = 0
    trouble: Literal["none", "bug", "crash", "full disk", "huge map", "hang"] = "none"

    def model(self, task):
        if not task.parallel:
            raise InputError("there is no parallel text")
        corpora = [(bitext.source, bitext.target) for bitext in task.parallel]
        counts = Step("count", count, {"corpora": corpora, "pause": self.pause})
        return {"table": Step("tune", tune, {"counts": counts, "system": self._for_tuning()})}

    def output(self, task, text):
        arguments = {"lines": text.source, "suffix": self.suffix, "pause": self.pause}
        return Step(f"decode {text.name}", decode, self.model(task) | arguments)

    def export(self, task, text):
        return Step("export", export, self.model(task))

    def load(self, folders, threads):
        return partial(translate, folders["table"], self.suffix)

    def describe(self):
        return "A table of characters and words."

    def _for_tuning(self):
        return self.model_copy(update={"suffix": ""})


def write_slowly(path, data, pause):
    with path.open("wb") as file:
        file.write(data[: len(data) // 2])
        file.flush()
        time.sleep(pause)
        file.write(data[len(data) // 2 :])


def count(work, corpora, pause):
    pairs = [pair for source, target in corpora for pair in read_parallel(source.path, target.path)]
    totals = Counter(word for _, target in pairs for word in target.split())
    together = defaultdict(Counter)
    for source, target in pairs:
        for character in source:
            together[character].update(target.split())
    table = {c: max(n, key=lambda word: n[word] ** 2 / totals[word]) for c, n in together.items()}
    write_slowly(work.folder / "table.json", json.dumps(table).encode(), pause)
    size = {"sentences": len(pairs), "words": totals.total(), "vocabulary": len(totals)}
    work.facts.update(corpus={"source": size, "target": size}, cleaning={"empty": 3})


def tune(work, counts, system):
    make_trouble(system.trouble, work)
    rng = random.Random(system.tuning.seed)
    stop_words = set(read_lines(system.stop_words.path)) if system.stop_words else set()
    table = json.loads((counts / "table.json").read_bytes())
    table = {c: w for c, w in table.items() if rng.random() >= system.tuning.noise}
    table = {c: w for c, w in table.items() if w not in stop_words}
    write_slowly(work.folder / "table.json", json.dumps(table).encode(), system.pause)
    work.facts.update(weights={"table": 1.0}, curve=[0.1, 0.2])
    if stop_words:
        work.facts["notice"] = "some words were left out"


def make_trouble(trouble, work):
    if trouble == "bug":
        raise KeyError("oops")
    if trouble == "crash":
        os._exit(9)
    if trouble == "full disk":
        (work.folder / "table.json").symlink_to("/dev/full")
    if trouble == "huge map":
        mmap.mmap(-1, 2**60)
    if trouble == "hang":
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        print("hanging", flush=True)
        spin()


def spin():
    """Never returns to the interpreter, as a long kernel does not."""
    import numba

    @numba.njit(nogil=True)
    def kernel(state):
        while state:
            state = state * 3 % 7
        return state

    kernel(1)


def translate(table, suffix, lines):
    words = json.loads((table / "table.json").read_bytes())
    return [
        " ".join(dict.fromkeys(words[c] for c in line if c in words)) + suffix for line in lines
    ]


def decode(work, table, lines, suffix, pause):
    time.sleep(pause)
    write_output(work.folder, translate(table, suffix, lines))
    work.facts["search_seconds"] = 1.5


def export(work, table):
    (work.folder / "rules.txt").write_bytes((table / "table.json").read_bytes())
