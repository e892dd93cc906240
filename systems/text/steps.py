"""The steps that prepare a task's text. Each depends only on the settings that it uses."""

from typing import NamedTuple

from sgm import InputError
from systems.kind import Task, Text
from systems.step import Step
from systems.text.cleaning import clean
from systems.text.corpora import tokenize_monolingual, tokenize_parallel
from systems.text.files import SOURCE, TARGET
from systems.text.model import REVISION, save_model
from systems.text.normalizer import is_unspaced
from systems.text.overlap import count_overlap
from systems.text.recaser.step import train_recaser
from systems.text.segmenter.steps import plan_segmenter
from systems.text.settings import Scheme, TextSettings

__all__ = ["TextSettings", "TextSteps", "plan_overlap", "plan_text"]


class TextSteps(NamedTuple):
    parallel: Step
    """Leaves `source.txt`, `target.txt` and `lines.npy`; reports "corpus" and "cleaning"."""
    monolingual: Step | None
    """Leaves `target.txt`; reports "monolingual" and "monolingual_cleaning"."""
    model: Step
    """Leaves what `TextModel.load` reads."""


def plan_text(task: Task, settings: TextSettings) -> TextSteps:
    """No step depends on a test set."""
    scheme = Scheme.of(task.source_language, task.target_language, settings)
    cleaned = _clean_parallel(task, settings)
    segmenter = None
    if scheme.segmenter == "adaptive":
        sides = (SOURCE, TARGET) if scheme.source == "zh" else (TARGET, SOURCE)
        segmenter = plan_segmenter(task, settings.adaptive, cleaned, *sides)
    shared = {"scheme": scheme, "segmenter": segmenter}
    parallel = Step(
        "tokenize parallel text",
        tokenize_parallel,
        shared | {"cleaned": cleaned, "max_tokens": settings.max_tokens},
        version=3,
    )
    monolingual, corpora = None, [cleaned]
    if task.monolingual:
        corpora.append(_clean_monolingual(task, settings))
        splits = scheme.target == "zh" and scheme.min_word_count
        arguments = shared | {"cleaned": corpora[-1], "parallel": parallel if splits else None}
        monolingual = Step("tokenize monolingual text", tokenize_monolingual, arguments, version=3)
    parts = {
        "parallel": parallel,
        "recaser": _recaser(corpora, scheme, settings),
        "glossary": settings.glossary,
        "romanise": settings.romanise,
        "unknown_words": settings.unknown_words,
    }
    model = Step("gather text model", save_model, shared | parts, REVISION)
    return TextSteps(parallel, monolingual, model)


def plan_overlap(task: Task, settings: TextSettings, text: Text) -> Step:
    """The step that reports, as "overlap", how many source segments of a set training has seen."""
    arguments = {
        "cleaned": _clean_parallel(task, settings),
        "segments": text.source,
        "language": task.source_language,
    }
    return Step("count overlap with training", count_overlap, arguments)


def _clean_parallel(task: Task, settings: TextSettings) -> Step:
    if not task.parallel:
        raise InputError(f"task {task.id} has no parallel text; put a corpus under parallel/")
    arguments = {
        "corpora": [(bitext.source, bitext.target) for bitext in task.parallel],
        "languages": [task.source_language, task.target_language],
        "settings": settings.cleaning,
        "dev": _dev_pairs(task, settings),
        "pretokenized": settings.pretokenized,
    }
    return Step("clean parallel text", clean, arguments)


def _clean_monolingual(task: Task, settings: TextSettings) -> Step:
    arguments = {
        "corpora": [(file,) for file in task.monolingual],
        "languages": [task.target_language],
        "settings": settings.cleaning,
        "dev": [(reference,) for _, reference in _dev_pairs(task, settings)],
    }
    return Step("clean monolingual text", clean, arguments)


def _dev_pairs(task: Task, settings: TextSettings) -> list[tuple[str, str]]:
    if not (task.dev and settings.cleaning.dev):
        return []
    segments = zip(task.dev.source, task.dev.references, strict=False)
    return [(source, reference) for source, references in segments for reference in references]


def _recaser(corpora: list[Step], scheme: Scheme, settings: TextSettings) -> Step | None:
    if settings.recasing == "none":
        return None
    arguments = {
        "corpora": corpora,
        "language": scheme.target,
        "at_spaces": scheme.at_spaces(scheme.target),
        "context": settings.recasing == "model" and not is_unspaced(scheme.target),
    }
    return Step("train recaser", train_recaser, arguments, version=2)
