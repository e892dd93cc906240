"""Which features a system has, the weights that tuning starts from, and those it ends with."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self

import numpy as np

from systems.arrays import Doubles
from systems.rules.names import BLOCK_REORDERING, RULE_FEATURES, WORD_REORDERING
from systems.statistical.settings import FeatureSettings, RuleSettings
from systems.step import Settings

WEIGHTS = "weights.json"
NEURAL = "neural"
LANGUAGE_MODELS = {"lm": 1.0, "parallel_lm": 0.2, "class_lm": 0.7}

_ALWAYS = {
    "unknown": -8.0,
    "rule_option": -3.0,
    "glossary_option": 8.0,
    "copy_option": -4.0,
    "romanised_option": -3.0,
}
_GROUPS = {
    "inverse_phrase": {"inverse_phrase": 0.6},
    "direct_phrase": {"direct_phrase": 0.9},
    "lexical": {"inverse_lexical": 0.5, "direct_lexical": 0.9},
    "rule_count": {"rule_count": 0.0},
    "word_count": {"word_count": 0.0},
    "reliability": {
        "rarity": -1.5,
        "disagreement": 0.8,
        "source_rarity": 0.0,
        "coherence": 0.8,
        "source_unaligned": -1.0,
        "target_unaligned": 0.0,
    },
}
_PHRASE_GROUPS = {
    "distortion": {"distortion": 0.2},
    "reordering": dict.fromkeys(WORD_REORDERING, 0.5),
    "block_reordering": dict.fromkeys(BLOCK_REORDERING, 0.5),
}
_CHART_GROUPS = {
    "rule_count": {"glue": 0.0},
    "reliability": {"one_gap": 0.0, "two_gaps": -0.3, "swapped_gaps": 0.0},
}
_WORD_BONUS = 2.8
"""What a word is given for each unit of the language models' weight, to offset their cost."""


class SystemWeights(Settings):
    """A finished system's weights, by feature."""

    format: Literal[1] = 1
    search: dict[str, float]
    rescoring: dict[str, float] | None = None
    """For ranking n-best lists anew, with `NEURAL` as one more feature."""

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(name for name in LANGUAGE_MODELS if name in self.search)

    def save(self, folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(self.model_dump_json(indent=1).encode())

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.model_validate_json((folder / WEIGHTS).read_bytes())


def as_vector(weights: Mapping[str, float], names: Sequence[str]) -> Doubles:
    return np.array([weights.get(name, 0.0) for name in names])


def feature_names(models: Sequence[str]) -> list[str]:
    """The columns of a translation's features, given the names of the language models."""
    return [*RULE_FEATURES, *models, "distortion", *WORD_REORDERING, *BLOCK_REORDERING]


def starting_weights(
    hierarchical: bool, features: FeatureSettings, rules: RuleSettings, models: Sequence[str]
) -> dict[str, float]:
    """A weight for each feature that the system has."""
    weights = _ALWAYS | {name: LANGUAGE_MODELS[name] for name in models}
    for groups in (_GROUPS, _CHART_GROUPS if hierarchical else _PHRASE_GROUPS):
        for switch, group in groups.items():
            weights |= group if getattr(features, switch) else {}
    if features.word_count:
        weights["word_count"] = _WORD_BONUS * sum(LANGUAGE_MODELS[name] for name in models)
    weights |= {"deletion": -1.0} if rules.deletion else {}
    return weights | ({"insertion": 0.5} if rules.insertion else {})
