"""The names of the features that rules carry, in the order of their columns."""

from systems.text.source import ORIGINS

OPTION_FEATURES = tuple(f"{origin}_option" for origin in ORIGINS)

RULE_FEATURES = (
    *("inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical"),
    *("rule_count", "word_count", "glue"),
    *("rarity", "disagreement", "source_rarity", "coherence"),
    *("source_unaligned", "target_unaligned", "one_gap", "two_gaps", "swapped_gaps"),
    *("deletion", "insertion", "unknown", *OPTION_FEATURES),
)

WORD_REORDERING = tuple(
    f"{side}_{name}" for side in ("backward", "forward") for name in ("monotone", "swap", "jump")
)
BLOCK_REORDERING = tuple(
    f"block_{side}_{name}"
    for side in ("backward", "forward")
    for name in ("monotone", "swap", "right", "left")
)
