"""The features of rules. To add one, add a line to `FEATURES`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from systems.arrays import Floats
from systems.rules.counts import Counts, probe
from systems.text.source import ORIGINS


class Feature(NamedTuple):
    name: str
    start: float
    """The weight that tuning starts from."""
    switch: str | None = None
    """The key under `features` or `rules` that must be on. Without one, it always counts."""
    value: Callable[[Counts], ArrayLike] | None = None
    """For each learnt rule. Without it they have 0, and only the rules that are made elsewhere
    have a value: in `given.py` and `insertion.py`."""
    only: Literal["phrase", "hiero"] | None = None


# fmt: off
FEATURES = (
    # p(f|e) and p(e|f), each with its lexical weight (Koehn, Och and Marcu 2003)
    Feature("inverse_phrase", 0.6, "inverse_phrase",
            lambda rule: np.log(rule.in_corpus / rule.target_in_corpus)),
    Feature("inverse_lexical", 0.5, "lexical", lambda rule: rule.tally["source_lexical"]),
    Feature("direct_phrase", 0.9, "direct_phrase",
            lambda rule: np.log(rule.tally["count"] / rule.source["count"])),
    Feature("direct_lexical", 0.9, "lexical", lambda rule: rule.tally["target_lexical"]),

    Feature("rule_count", 0.0, "rule_count", lambda rule: 1),
    # Words offset their cost in the language models, so this start is times those models' weight.
    Feature("word_count", 2.8, "word_count", lambda rule: rule.target_words),
    Feature("glue", 0.0, "rule_count", only="hiero"),

    Feature("rarity", -1.5, "reliability", lambda rule: 1 / np.maximum(rule.seen, 1)),
    Feature("disagreement", 0.8, "reliability", lambda rule: np.log(np.minimum(rule.seen, 1))),
    Feature("source_rarity", 0.0, "reliability",
            lambda rule: 1 / np.sqrt(rule.source["occurrences"])),
    Feature("coherence", 0.8, "reliability",
            lambda rule: np.log(rule.source["consistent"] / rule.source["sampled"])),
    Feature("source_unaligned", -1.0, "reliability", lambda rule: rule.tally["source_unaligned"]),
    Feature("target_unaligned", 0.0, "reliability", lambda rule: rule.tally["target_unaligned"]),
    Feature("one_gap", 0.0, "reliability", lambda rule: rule.gaps == 1, only="hiero"),
    Feature("two_gaps", -0.3, "reliability", lambda rule: rule.gaps == 2, only="hiero"),
    Feature("swapped_gaps", 0.0, "reliability", lambda rule: rule.swapped, only="hiero"),

    Feature("deletion", -1.0, "deletion", lambda rule: rule.target_words == 0),
    Feature("insertion", 0.5, "insertion"),
    Feature("unknown", -8.0),
    Feature("rule_option", -3.0),
    Feature("glossary_option", 8.0),
    Feature("copy_option", -4.0),
    Feature("romanised_option", -3.0),
)
# fmt: on

RULE_FEATURES = tuple(feature.name for feature in FEATURES)
"""The columns of `Rules.features`."""
OPTION_FEATURES = tuple(f"{origin}_option" for origin in ORIGINS)


def feature_row(**values: float) -> Floats:
    """The features of one rule that is not learnt."""
    row = np.zeros(len(FEATURES), np.float32)
    row[[RULE_FEATURES.index(name) for name in values]] = list(values.values())
    return row


def rule_features(counts: Counts) -> Floats:
    """A row for each rule. A value that is not finite would spoil scores even at weight 0."""
    features = np.zeros((len(counts.tally), len(FEATURES)), np.float32)
    for column, feature in zip(features.T, FEATURES, strict=True):
        if feature.value:
            column[:] = values = feature.value(counts)
            if not np.isfinite(values).all():
                raise ValueError(f"the feature {feature.name} is not finite for every rule")
    return features


def fingerprints() -> dict[str, str]:
    """For each feature of learnt rules, a weighted sum of its values on the `probe`.

    It changes with what the feature computes, and not with how that is written.
    """
    counts = probe()
    weights = np.linspace(1, 2, len(counts.tally))
    with np.errstate(all="ignore"):
        values = {f.name: weights * np.asarray(f.value(counts)) for f in FEATURES if f.value}
    return {name: f"{each[np.isfinite(each)].sum():.8g}" for name, each in values.items()}
