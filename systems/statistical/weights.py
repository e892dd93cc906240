"""Which features a system has, and the weights that tuning starts from."""

from collections.abc import Sequence

from systems.rules.names import BLOCK_REORDERING, RULE_FEATURES, WORD_REORDERING
from systems.statistical.settings import FeatureSettings, RuleSettings

LANGUAGE_MODELS = {"lm": 1.0, "parallel_lm": 0.3, "class_lm": 0.3, "bilingual_lm": 0.1}

_ALWAYS = {
    "unknown": -8.0,
    "rule_option": -2.0,
    "glossary_option": 8.0,
    "copy_option": -4.0,
    "romanised_option": -3.0,
}
_GROUPS = {
    "inverse_phrase": {"inverse_phrase": 0.4},
    "direct_phrase": {"direct_phrase": 0.6},
    "lexical": {"inverse_lexical": 0.5, "direct_lexical": 0.3},
    "rule_count": {"rule_count": 0.0},
    "word_count": {"word_count": 2.5},
    "reliability": {
        "rarity": -0.5,
        "disagreement": 0.3,
        "source_rarity": 0.0,
        "coherence": 0.3,
        "source_unaligned": 0.0,
        "target_unaligned": 0.0,
    },
}
_PHRASE_GROUPS = {
    "distortion": {"distortion": 0.2},
    "reordering": dict.fromkeys(WORD_REORDERING, 0.4),
    "block_reordering": dict.fromkeys(BLOCK_REORDERING, 0.3),
}
_CHART_GROUPS = {
    "rule_count": {"glue": 0.0},
    "reliability": {"one_gap": 0.0, "two_gaps": 0.0, "swapped_gaps": 0.0},
}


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
    weights |= {"deletion": -1.0} if rules.deletion else {}
    return weights | ({"insertion": 0.5} if rules.insertion else {})
