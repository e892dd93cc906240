"""The steps that train a statistical system. Both kinds plan the same ones, and so share them."""

from typing import NamedTuple

from systems.kind import Task
from systems.lm.budget import model_size
from systems.statistical import training
from systems.statistical.settings import AlignmentSettings, LmSettings, RescoringSettings
from systems.step import Step
from systems.text.steps import TextSteps


class Training(NamedTuple):
    text: TextSteps
    bitext: Step
    alignments: list[Step]
    models: dict[str, Step]
    """The language models, by the names of their features."""
    folders: dict[str, Step]
    """What a `Model` loads."""


def plan_training(
    task: Task,
    text: TextSteps,
    alignment: AlignmentSettings,
    lm: LmSettings,
    neural: RescoringSettings | None,
) -> Training:
    bitext = Step("number words", training.number_words, {"parallel": text.parallel})
    alignments = _alignments(task, text, bitext, alignment)
    index = Step(
        "index corpus", training.index_corpus, {"bitext": bitext, "alignments": alignments}
    )
    models = _language_models(task, text, lm)
    automaton = Step(
        "compile language models", training.compile_automaton, {"models": [*models.values()]}, 2
    )
    folders = {"text": text.model, "index": index, "lm": automaton}
    if neural:
        arguments = {"index": index, "epochs": neural.epochs, "repeats": neural.repeats}
        folders["joint"] = Step("train neural model", training.train_joint_model, arguments, 2)
    return Training(text, bitext, alignments, models, folders)


def model_names(lm: LmSettings, monolingual: bool) -> tuple[str, ...]:
    """The language models of a task that has `monolingual` text or not."""
    wanted = {
        "lm": True,
        "parallel_lm": lm.separate and (monolingual or lm.file),
        "class_lm": lm.classes,
    }
    return tuple(name for name, condition in wanted.items() if condition)


def _alignments(
    task: Task, text: TextSteps, bitext: Step, settings: AlignmentSettings
) -> list[Step]:
    if settings.file:
        given = {"bitext": bitext, "parallel": text.parallel, "file": settings.file}
        given["corpora"] = [(each.source, each.target) for each in task.parallel]
        return [Step("read alignment", training.read_alignment, given, 2)]
    shared = {"bitext": bitext, "sweeps": settings.sweeps}
    return [
        Step(f"align {view}", training.align_words, shared | {"view": view, "seed": seed}, 2)
        for seed, view in enumerate(settings.views)
    ]


def _language_models(task: Task, text: TextSteps, lm: LmSettings) -> dict[str, Step]:
    """Unless their size is set, the two lesser models take a third of what the first does."""
    monolingual = text.monolingual if lm.monolingual else None
    parallel = whole = Step("number target words", training.number_text, {"texts": [text.parallel]})
    if monolingual:
        texts = [text.parallel, monolingual]
        whole = Step("number all target words", training.number_text, {"texts": texts})
    size = model_size(lm.memory, task.memory)
    words = {"text": whole, "order": lm.order, "size": size}
    lesser = words | {"size": size if lm.memory else size // 3}
    steps = {
        "lm": Step("estimate language model", training.estimate_word_model, words),
        "parallel_lm": Step(
            "estimate parallel text's model",
            training.estimate_word_model,
            lesser | {"text": parallel},
        ),
        "class_lm": Step(
            "estimate class model",
            training.estimate_class_model,
            lesser | {"classes": lm.classes, "order": lm.class_order},
        ),
    }
    if lm.file:
        steps["lm"] = Step("read language model", training.read_word_model, {"file": lm.file})
    return {name: steps[name] for name in model_names(lm, monolingual is not None)}
