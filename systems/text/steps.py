"""The steps that prepare a task's text."""

import json
from typing import NamedTuple

import numpy as np

from systems.kind import Task
from systems.step import InputFile, Step, Work
from systems.text.model import tokenize
from systems.text.settings import TextSettings

__all__ = ["TextSettings", "TextSteps", "plan_text"]


class TextSteps(NamedTuple):
    parallel: Step
    monolingual: Step | None
    model: Step


def plan_text(task: Task, settings: TextSettings) -> TextSteps:
    languages = [task.source_language, task.target_language]
    files = [(bitext.source, bitext.target) for bitext in task.parallel]
    parallel = Step("prepare text", prepare_parallel, {"files": files, "languages": languages}, 0)
    return TextSteps(parallel, None, Step("text model", save_model, {"languages": languages}, 0))


def prepare_parallel(
    work: Work, files: list[tuple[InputFile, InputFile]], languages: list[str]
) -> None:
    import gzip

    sides: list[list[list[str]]] = [[], []]
    for pair in files:
        for side, file, language in zip(sides, pair, languages, strict=True):
            data = file.path.read_bytes()
            text = (gzip.decompress(data) if file.path.suffix == ".gz" else data).decode()
            side += [tokenize(line, language) for line in text.split("\n")]
    kept = [n for n, pair in enumerate(zip(*sides, strict=True)) if all(0 < len(s) <= 100 for s in pair)]
    for name, side in zip(("source", "target"), sides, strict=True):
        text = "".join(" ".join(side[n]) + "\n" for n in kept)
        (work.folder / f"{name}.txt").write_bytes(text.encode())
    np.save(work.folder / "lines.npy", np.array(kept))


def save_model(work: Work, languages: list[str]) -> None:
    (work.folder / "model.json").write_text(json.dumps(languages))
