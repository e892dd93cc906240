"""The switches of text preparation."""

from typing import Literal

from systems.step import Settings


class TextSettings(Settings):
    """How raw text becomes tokens, and tokens become text."""

    segmenter: Literal["jieba", "characters", "adaptive"] = "jieba"
    """How Chinese is cut into words."""
    entities: bool = True
    """Replace numbers, dates, times and addresses by classes, and translate them by rule."""
    contractions: bool = True
    """Split contractions and punctuation from English words."""
