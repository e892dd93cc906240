"""The kinds `phrase` and `hiero`: one plan of steps, and two decoders."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from sgm import InputError
from systems.kind import Proposer, System, Task, Text, Translator
from systems.search.blocks import check_length
from systems.search.settings import MAX_WEIGHT, ChartSettings, SearchSettings
from systems.statistical import export, translating, tuning
from systems.statistical.model import Model
from systems.statistical.plan import Training, model_names, plan_training
from systems.statistical.settings import (
    AlignmentSettings,
    Decoding,
    FeatureSettings,
    LmSettings,
    RescoringSettings,
    RuleSettings,
    TuningSettings,
)
from systems.statistical.weights import SystemWeights, starting_weights, weights_version
from systems.step import Step
from systems.text.steps import TextSettings, plan_overlap, plan_text

MOSES: dict[str, dict[str, Any]] = {
    "alignment": {"views": ["words"]},
    "lm": {"separate": False, "classes": 0},
    "rules": {"smoothing": False},
    "features": {"block_reordering": False, "reliability": False},
    "search": {"distortion_limit": 6},
    "tuning": {"method": "mert"},
    "rescoring": {"neural": False, "candidates": 1},
}
"""What `preset = "moses"` changes."""


class Statistical(System):
    hierarchical: ClassVar[bool]

    preset: Literal["best", "moses"] = "best"
    """`moses` makes Moses's features and MERT the defaults of the other settings."""
    corpora: tuple[str, ...] | None = None
    """The folders under parallel/ to learn from. By default, all of the task's."""
    text: TextSettings = TextSettings()
    """How raw text becomes tokens, and tokens become text."""
    alignment: AlignmentSettings = AlignmentSettings()
    """How words are aligned."""
    lm: LmSettings = LmSettings()
    """The language models."""
    rules: RuleSettings = RuleSettings()
    """Which rules are read off the corpus."""
    features: FeatureSettings = FeatureSettings()
    """Which features the model has."""
    weights: dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]] = {}  # noqa: RUF012
    """Starting weights by feature, in place of the built-in ones."""
    search: SearchSettings = SearchSettings()
    """How much of the search space is looked at."""
    tuning: TuningSettings = TuningSettings()
    """How the weights are chosen on the dev set."""
    rescoring: RescoringSettings = RescoringSettings()
    """What is done with the n-best list of each segment."""

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("preset") != "moses":
            return given
        tables = {name: given.get(name, {}) for name in MOSES}
        return given | {k: MOSES[k] | v for k, v in tables.items() if isinstance(v, dict)}

    @model_validator(mode="after")
    def _check(self) -> Self:
        known = self._starting_weights(model_names(self.lm, monolingual=True))
        if unknown := sorted(set(self.weights) - set(known)):
            raise ValueError(f"weights: no feature {unknown[0]}; choose from {', '.join(known)}")
        if self.alignment.file and not self.text.pretokenized:
            raise ValueError("alignment.file counts your own tokens; set text.pretokenized = true")
        return self

    def model(self, task: Task) -> dict[str, Step]:
        return self._with_weights(task, self._plan(task))

    def output(self, task: Task, text: Text) -> Step:
        _check_lengths(text)
        if self.tuning.method != "none" and task.dev and text.source == task.dev.source:
            return self.model(task)["weights"]
        label = f"translate {text.name} with {self._name}"
        return Step(
            label, translating.translate_set, self._translation(task, self._plan(task), text)
        )

    def load(self, folders: Mapping[str, Path], threads: int) -> Translator:
        propose = self._load(folders, threads, candidates=1)
        return lambda lines: [candidates[0].text for candidates in propose(lines)]

    def load_proposer(self, folders: Mapping[str, Path], threads: int) -> Proposer:
        return self._load(folders, threads, self.rescoring.candidates)

    def reseeded(self, offset: int) -> Self:
        changed = self.tuning.model_copy(update={"seed": self.tuning.seed + offset})
        return self.model_copy(update={"tuning": changed})

    def export(self, task: Task, text: Text) -> Step:
        plan = self._plan(task)
        arguments = self._translation(task, plan, text) | {
            "parallel": plan.text.parallel,
            "bitext": plan.bitext,
            "alignments": plan.alignments,
            "word_model": plan.models["lm"],
        }
        return Step(f"export {self._name}", export.export_files, arguments, 2)

    def overlap(self, task: Task, text: Text) -> Step:
        return plan_overlap(self._own_data(task), self.text, text)

    def describe(self) -> str:
        method = "Hierarchical phrase-based" if self.hierarchical else "Phrase-based"
        links = "a given word alignment"
        if not self.alignment.file:
            links = f"{len(self.alignment.views)} Bayesian HMM word alignment(s)"
        lm = "a given" if self.lm.file else f"a {self.lm.order}-gram Kneser-Ney"
        tuned = {"risk": "minimum risk training", "mert": "MERT", "none": "no tuning"}
        features = len(self._starting_weights(model_names(self.lm, monolingual=False)))
        return (
            f"{method} statistical translation with rules from {links}, {lm} language model, "
            f"{features} features and {tuned[self.tuning.method]}."
        ) + " A neural joint model rescores n-best lists." * self._is_neural

    @property
    def _is_neural(self) -> bool:
        return self.rescoring.neural and self.tuning.method != "none"

    @property
    def _name(self) -> str:
        return type(self).__name__.lower()

    def _load(self, folders: Mapping[str, Path], threads: int, candidates: int) -> Proposer:
        weights = SystemWeights.load(folders["weights"])
        model = Model(folders, self._decoding(weights.models))
        return partial(translating.propose, model, weights, candidates, threads)

    def _own_data(self, task: Task) -> Task:
        if self.corpora is None:
            return task
        if missing := sorted(set(self.corpora) - {bitext.group for bitext in task.parallel}):
            raise InputError(f"task {task.id} has no corpus under parallel/{missing[0]}; add one")
        return replace(task, parallel=tuple(b for b in task.parallel if b.group in self.corpora))

    def _plan(self, task: Task) -> Training:
        own, neural = self._own_data(task), self.rescoring if self._is_neural else None
        return plan_training(own, plan_text(own, self.text), self.alignment, self.lm, neural)

    def _with_weights(self, task: Task, plan: Training) -> dict[str, Step]:
        models = tuple(plan.models)
        start = self._starting_weights(models)
        start |= {name: weight for name, weight in self.weights.items() if name in start}
        if self.tuning.method == "none":
            step = Step("keep weights", tuning.keep_weights, {"weights": start}, weights_version())
        else:
            _check_lengths(task.dev)
            arguments = {"folders": plan.folders, "settings": self._decoding(models)}
            arguments |= {"tuning": self.tuning, "start": start, "dev": task.development()}
            step = Step(f"tune {self._name}", tuning.tune_weights, arguments, weights_version())
        return plan.folders | {"weights": step}

    def _translation(self, task: Task, plan: Training, text: Text) -> dict[str, Any]:
        """The arguments of a step that translates `text`."""
        folders, settings = self._with_weights(task, plan), self._decoding(tuple(plan.models))
        return {"folders": folders, "settings": settings, "source": text.source}

    def _starting_weights(self, models: tuple[str, ...]) -> dict[str, float]:
        return starting_weights(self.hierarchical, self.features, self.rules, models)

    def _decoding(self, models: tuple[str, ...]) -> Decoding:
        return Decoding(
            hierarchical=self.hierarchical,
            rules=self.rules,
            search=self.search,
            rescoring=self.rescoring,
            models=models,
        )


def _check_lengths(text: Text | None) -> None:
    """Refuse now what the decoders would refuse after all the training."""
    if text and text.frame:
        for source, segment in zip(text.source, text.frame.segments, strict=True):
            check_length(source, text.frame.path, segment.line)


class Phrase(Statistical):
    """A phrase-based system."""

    hierarchical = False


class Hiero(Statistical):
    """A hierarchical phrase-based system: a synchronous grammar with up to two gaps."""

    hierarchical = True

    search: ChartSettings = ChartSettings()
    """How much of the search space is looked at."""
