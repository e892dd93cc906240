"""Detokenizing, recasing, the numbers that reach the output, and the time that text takes.

    python -m benchmarks.text DATA [--run RUN]

DATA is a data folder of `cwmt2013`, and RUN a run of that campaign on it. All is on one thread.
"""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import typer

from campaign.tables import Column, Table, show
from sgm import EvaluationSet, read_evaluation_set, read_lines
from systems.kind import Bitext, Task
from systems.step import InputFile, Step, Work
from systems.text.model import TextModel
from systems.text.normalizer import normalize
from systems.text.source import Draft
from systems.text.steps import TextSettings, plan_text
from systems.text.tokenizer import Tokenizer

NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")


class Runner:
    """Runs each step once, and notes its CPU time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folders: dict[Step, Path] = {}
        self.seconds: dict[str, float] = {}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self, value))
        if not isinstance(value, Step):
            return value
        if value not in self.folders:
            arguments = {name: self(each) for name, each in value.arguments.items()}
            self.folders[value], start = Path(mkdtemp(dir=self.root)), time.process_time()
            value.function(Work(self.folders[value]), **arguments)
            self.seconds[value.label] = time.process_time() - start
        return self.folders[value]


def news_task(data: Path) -> Task:
    chinese = sorted(data.glob("parallel/news/*.zh*"))
    english = sorted(data.glob("parallel/news/*.en*"))
    pairs = zip(map(InputFile, chinese), map(InputFile, english), strict=True)
    parallel = tuple(Bitext("news", *pair) for pair in pairs)
    monolingual = tuple(map(InputFile, sorted(data.glob("monolingual/*.en*"))))
    return Task("ce-news", "zh", "en", "cwmt", "BLEU4-SBP", parallel, monolingual)


def test_set(data: Path, task: str) -> EvaluationSet:
    return read_evaluation_set([data / task / "test-ref.xml"], data / task / "test-src.xml")


def restored(model: TextModel, lines: Iterable[str]) -> Iterator[str]:
    nothing = model.prepare("")
    for words in map(model.target_tokens, lines):
        # As its own source, a line keeps any stray brackets.
        yield model.finish([Draft(replace(nothing, tokens=words), words, [-1] * len(words))])[0]


def folded(line: str) -> str:
    """Without case, quote styles or repeated spaces."""
    return " ".join(line.lower().translate(str.maketrans("“”‘’", "\"\"''")).split())


def tokenized(lines: Iterable[str]) -> list[list[str]]:
    return list(map(str.split, Tokenizer("en")([normalize(line, "en") for line in lines])))


def most_frequent_forms(task: Task) -> dict[str, str]:
    """Counted inside sentences, where case is a word's own."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for file in [*(bitext.target for bitext in task.parallel), *task.monolingual]:
        for tokens in tokenized(read_lines(file.path)):
            for before, token in pairwise(tokens):
                counts[token.lower()][token] += before not in ".?!"
    return {word: forms.most_common(1)[0][0] for word, forms in counts.items()}


def by_frequency(forms: dict[str, str], words: Sequence[str]) -> Iterator[str]:
    starts = True
    for word in words:
        form = forms.get(word, word)
        yield form[0].upper() + form[1:] if starts else form
        starts = word in ".?!" or (starts and not word[0].isalnum())


def restoring(task: Task, model: TextModel, references: list[str]) -> Table:
    assert model.recaser
    pairs = zip(references, restored(model, references), strict=True)
    exact = sum(folded(reference) == folded(ours) for reference, ours in pairs)
    forms, ours, baseline, total = most_frequent_forms(task), 0, 0, 0
    for tokens in tokenized(references):
        words = [token.lower() for token in tokens]
        ours += sum(map(str.__ne__, tokens, model.recaser.recase([words])[0]))
        baseline += sum(map(str.__ne__, tokens, by_frequency(forms, words)))
        total += len(tokens)
    rows = [
        share("Segments that detokenizing restores", exact, len(references)),
        share("Case errors: most frequent form", baseline, total),
        share("Case errors: recaser", ours, total),
        share("Errors that the recaser saves", baseline - ours, baseline),
    ]
    return Table("Restoring the references", share_columns("Measure"), rows)


def numbers_in(line: str) -> set[str]:
    return {number.replace(",", "") for number in NUMBER.findall(normalize(line, "en"))}


def retention(data: Path, run: Path) -> Table:
    rows = []
    for output in sorted(run.glob("outputs/*-news/test/*.txt")):
        task, kept, total = output.parts[-3], 0, 0
        test = test_set(data, task)
        segments = zip(test.sources or (), test.references, read_lines(output), strict=True)
        for source, references, line in segments:
            needed = numbers_in(source).intersection(*map(numbers_in, references))
            kept, total = kept + len(needed & numbers_in(line)), total + len(needed)
        rows.append(share(f"{task} {output.stem}", kept, total))
    title = "Numbers of the source and all references that the output has"
    return Table(title, share_columns("System"), rows)


def share(name: str, count: int, total: int) -> list[str | float]:
    return [name, count, total, count / total]


def share_columns(first: str) -> list[Column]:
    return [Column(first), Column("Count", ",d"), Column("Of", ",d"), Column("Share", ".2%")]


def main(data: Path, run: Path | None = None) -> None:
    task = news_task(data)
    references = [line for each in test_set(data, task.id).references for line in each]
    with TemporaryDirectory() as root:
        runner = Runner(Path(root))
        *_, folder = runner(list(plan_text(task, TextSettings())))
        rows = list(runner.seconds.items())
        show(Table("CPU time", [Column("Step"), Column("Seconds", ".1f")], rows))
        show(restoring(task, TextModel.load(folder), references))
    if run:
        show(retention(data, run))


if __name__ == "__main__":
    typer.run(main)
