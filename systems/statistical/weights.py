"""Which features a system has, the weights that tuning starts from, and those it ends with."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self
from zlib import crc32

import numpy as np

from metrics.protocols import VERSION
from sgm import InputError
from systems.arrays import Doubles
from systems.rules.features import FEATURES, RULE_FEATURES, Feature, fingerprints
from systems.rules.reordering import BLOCK_REORDERING, WORD_REORDERING
from systems.statistical.settings import FeatureSettings, RuleSettings
from systems.step import Settings

WEIGHTS = "weights.json"
NEURAL = "neural"
LANGUAGE_MODELS = {"lm": 1.0, "parallel_lm": 0.2, "class_lm": 0.7}
"""With their starting weights."""

_ORDER_FEATURES = (
    Feature("distortion", 0.2, "distortion", only="phrase"),
    *(Feature(name, 0.5, "reordering", only="phrase") for name in WORD_REORDERING),
    *(Feature(name, 0.5, "block_reordering", only="phrase") for name in BLOCK_REORDERING),
)
"""The search computes these."""

_FORMAT_1 = {
    "inverse_phrase": "-10012.848",
    "inverse_lexical": "-29626.841",
    "direct_phrase": "-97.136189",
    "direct_lexical": "-30338.72",
    "rule_count": "3000",
    "word_count": "19937.249",
    "rarity": "1677.5124",
    "disagreement": "-1717.0426",
    "source_rarity": "1543.0783",
    "coherence": "-457.89012",
    "source_unaligned": "4427.3422",
    "target_unaligned": "4521.5518",
    "one_gap": "1344.064",
    "two_gaps": "673.85643",
    "swapped_gaps": "334.91796",
    "deletion": "36.764382",
}
"""The fingerprints that stored weights were made with, unless they say otherwise. Never edit it."""


class SystemWeights(Settings):
    """A finished system's weights, by feature. A feature that they lack counts for nothing."""

    format: Literal[1] = 1
    search: dict[str, float]
    rescoring: dict[str, float] | None = None
    """For ranking n-best lists anew, with `NEURAL` as one more feature."""
    revised: dict[str, str] = {}  # noqa: RUF012
    """The features that were not those of `_FORMAT_1` when this was saved, by fingerprint."""

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(name for name in LANGUAGE_MODELS if name in self.search)

    def save(self, folder: Path) -> None:
        stored = self.model_copy(update={"revised": _revised_features()})
        text = stored.model_dump_json(indent=1, exclude=None if stored.revised else {"revised"})
        (folder / WEIGHTS).write_bytes(text.encode())

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Raises `InputError` if a feature is no longer the one that its weight was made for."""
        weights = cls.model_validate_json((folder / WEIGHTS).read_bytes())
        known, revised = feature_names(weights.models), _revised_features()
        for name in weights.search:
            if name not in known or weights.revised.get(name) != revised.get(name):
                fate = "changed" if name in known else "been removed"
                message = f"the feature {name} has {fate} since these weights were made"
                raise InputError(f"{message}; run the campaign again", folder / WEIGHTS)
        return weights


def weights_version() -> int:
    """For the steps that make weights. It changes with the features, and with the metrics."""
    revised = _revised_features()
    return VERSION + (crc32(json.dumps(revised).encode()) if revised else 0)


def as_vector(weights: Mapping[str, float], names: Sequence[str]) -> Doubles:
    return np.array([weights.get(name, 0.0) for name in names])


def feature_names(models: Sequence[str]) -> list[str]:
    """The columns of a translation's features, given the names of the language models."""
    return [*RULE_FEATURES, *models, *(feature.name for feature in _ORDER_FEATURES)]


def starting_weights(
    hierarchical: bool, features: FeatureSettings, rules: RuleSettings, models: Sequence[str]
) -> dict[str, float]:
    """A weight for each feature that the system has. Their order is part of a step's name."""
    if unknown := sorted(set(features.without) - set(RULE_FEATURES)):
        choices = ", ".join(RULE_FEATURES)
        raise ValueError(f"features.without: rules have no {unknown[0]}; choose from {choices}")
    switches: dict[str | None, object] = dict([(None, True), *features, *rules])
    own = [
        each
        for each in (*FEATURES, *_ORDER_FEATURES)
        if switches[each.switch] and each.only in (None, "hiero" if hierarchical else "phrase")
    ]
    own.sort(key=lambda each: _place(each, [*switches]))
    lms = {name: LANGUAGE_MODELS[name] for name in models}
    weights = {each.name: each.start for each in own if each.switch is None} | lms
    weights |= {each.name: each.start for each in own}
    if features.word_count:
        weights["word_count"] *= sum(lms.values())
    return {name: weight for name, weight in weights.items() if name not in features.without}


def _place(feature: Feature, switches: list[str | None]) -> tuple[bool, int]:
    """By switch, with the features that every system has by default first."""
    special = feature.only is not None or feature.switch in RuleSettings.model_fields
    return special, switches.index(feature.switch)


def _revised_features() -> dict[str, str]:
    return {name: mark for name, mark in fingerprints().items() if mark != _FORMAT_1.get(name)}
