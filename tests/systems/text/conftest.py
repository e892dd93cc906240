"""Runs the text steps on tiny corpora. All sentences in these tests are model-written."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from systems.kind import Bitext, Task, Text
from systems.step import InputFile, Step, Work
from systems.text.model import TextModel
from systems.text.steps import TextSettings, plan_text

PAIRS = [
    ("北约会谈今天结束。", "The NATO talks ended today."),
    ("我们喜欢北京的春天。", "We like spring in Beijing."),
    ("我们喜欢大学的图书馆。", "We like the library of the university."),
    ("他们在北京等我们。", "They're waiting for us in Beijing."),
    ("大门关了，我们迟到了。", "The gate is shut, and we're late."),
]


class Prepared(NamedTuple):
    model: TextModel
    facts: dict
    parallel: Path
    monolingual: Path | None

    def lines(self, name):
        return (self.parallel / f"{name}.txt").read_text("utf-8").splitlines()


class Workshop:
    """Writes files and runs steps in a temporary folder."""

    def __init__(self, root):
        self.root, self.numbers = root, count()
        self.facts, self.done = {}, {}

    def file(self, lines):
        path = self.root / f"{next(self.numbers)}.txt"
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())
        return InputFile(path)

    def task(self, pairs=PAIRS, languages=("zh", "en"), monolingual=(), dev=(), segmented=()):
        return Task(
            "test",
            *languages,
            "cwmt",
            "BLEU4",
            parallel=(Bitext("news", *map(self.file, zip(*pairs, strict=True))),),
            monolingual=(self.file(monolingual),) if monolingual else (),
            segmented=(self.file(segmented),) if segmented else (),
            dev=Text("dev", tuple(s for s, _ in dev), tuple((t,) for _, t in dev)),
        )

    def run(self, value, threads=1):
        if isinstance(value, list):
            return [self.run(each, threads) for each in value]
        if not isinstance(value, Step):
            return value
        if value not in self.done:
            arguments = {name: self.run(each, threads) for name, each in value.arguments.items()}
            work = Work(self.root / f"step-{next(self.numbers)}", threads, facts=self.facts)
            work.folder.mkdir()
            value.function(work, **arguments)
            self.done[value] = work.folder
        return self.done[value]

    def prepare(self, task=None, threads=1, **settings):
        self.facts = {}
        steps = plan_text(task or self.task(), TextSettings(**{"min_word_count": 1} | settings))
        parallel, monolingual, model = self.run(list(steps), threads)
        return Prepared(TextModel.load(model), self.facts, parallel, monolingual)


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path)


@pytest.fixture(scope="session")
def into_english(tmp_path_factory):
    return Workshop(tmp_path_factory.mktemp("zh-en")).prepare().model


@pytest.fixture(scope="session")
def into_chinese(tmp_path_factory):
    workshop = Workshop(tmp_path_factory.mktemp("en-zh"))
    return workshop.prepare(workshop.task([pair[::-1] for pair in PAIRS], ("en", "zh"))).model
