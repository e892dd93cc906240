"""The features of a rule, from what was counted of it."""

import numpy as np

from systems.arrays import Floats, Records
from systems.rules.grammar import FIRST_GAP, SECOND_GAP
from systems.rules.names import RULE_FEATURES
from systems.rules.orientation import DISTRIBUTIONS

ORIENTATION_PRIOR = 1.5
"""How many observations of a rule's orientation weigh as much as its source side's."""
_USUAL = np.array([0.6, 0.1, 0.3] * 2 + [0.7, 0.1, 0.1, 0.1] * 2, np.float32)


def feature_matrix(rules: int, **columns: np.ndarray | float) -> Floats:
    features = np.zeros((rules, len(RULE_FEATURES)), np.float32)
    for name, values in columns.items():
        features[:, RULE_FEATURES.index(name)] = values
    return features


def rule_features(tallies: Records, patterns: Records, alignments: int, sentences: int) -> Floats:
    """`patterns` has the row of each tally's source side.

    p(e|f) is a share of the sample. For p(f|e) the rule's count is scaled up to the corpus, and
    set against the occurrences of its target side; one without words occurs once a sentence.
    """
    used = np.arange(tallies["words"].shape[1]) < tallies["size"][:, None]
    first, second = (used & (tallies["words"] == gap) for gap in (FIRST_GAP, SECOND_GAP))
    gaps = first.any(axis=1).astype(np.float32) + second.any(axis=1)
    words = tallies["size"] - gaps
    seen = tallies["count"] / alignments
    joint = tallies["count"] * patterns["occurrences"] / patterns["sampled"]
    target_count = np.maximum(np.where(words > 0, tallies["target_count"], sentences), joint)
    return feature_matrix(
        len(tallies),
        inverse_phrase=np.log(joint / target_count),
        inverse_lexical=tallies["source_lexical"],
        direct_phrase=np.log(tallies["count"] / patterns["count"]),
        direct_lexical=tallies["target_lexical"],
        rule_count=1,
        word_count=words,
        rarity=1 / np.maximum(seen, 1),
        disagreement=np.log(np.minimum(seen, 1)),
        source_rarity=1 / np.sqrt(patterns["occurrences"]),
        coherence=np.log(patterns["consistent"] / patterns["sampled"]),
        source_unaligned=tallies["source_unaligned"],
        target_unaligned=tallies["target_unaligned"],
        one_gap=gaps == 1,
        two_gaps=gaps == 2,
        swapped_gaps=(gaps == 2) & (second.argmax(axis=1) < first.argmax(axis=1)),
        deletion=words == 0,
    )


def orientation_logps(tallies: Records, patterns: Records, alignments: int, smooth: bool) -> Floats:
    """A rare rule leans on its source side if `smooth`, and otherwise on a flat distribution."""
    prior = np.ones_like(_USUAL)
    if smooth:
        prior = _normalised(patterns["orientations"] / alignments + ORIENTATION_PRIOR * _USUAL)
    counts = tallies["orientations"] / alignments + ORIENTATION_PRIOR * _normalised(prior)
    return np.log(_normalised(counts))


def usual_orientations() -> Floats:
    """For a rule that was never seen."""
    return np.log(_USUAL)


def _normalised(counts: Floats) -> Floats:
    parts = [counts[..., columns] for columns in DISTRIBUTIONS]
    return np.concatenate([part / part.sum(axis=-1, keepdims=True) for part in parts], axis=-1)
