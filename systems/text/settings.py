"""The switches of text preparation."""

from typing import Annotated, Literal

from pydantic import Field

from systems.step import File, Settings
from systems.text.normalizer import is_unspaced
from systems.text.segmenter.settings import SegmenterSettings

SegmenterName = Literal["jieba", "characters", "adaptive"]
Recasing = Literal["model", "frequent", "none"]
UnknownWords = Literal["drop", "keep"]


class CleaningSettings(Settings):
    """Which training lines are left out. Empty ones always are."""

    duplicates: bool = True
    """Leave out repeats of a pair or of a monolingual line."""
    noise: bool = True
    """Leave out garbled lines, and lines in the wrong language."""
    dev: bool = True
    """Leave out what also occurs in the dev set."""
    max_ratio: Annotated[float, Field(ge=1)] = 3.0
    """Leave out pairs with one side more than this many times as long as the other."""


class TextSettings(Settings):
    """How raw text becomes tokens, and tokens become text."""

    cleaning: CleaningSettings = CleaningSettings()
    """Which training lines are left out."""
    max_tokens: Annotated[int, Field(ge=1, le=250)] = 120
    """Pairs with more tokens than this on either side are left out."""
    segmenter: SegmenterName = "jieba"
    """How Chinese is cut into words."""
    adaptive: SegmenterSettings = SegmenterSettings()
    """How the `adaptive` segmenter is trained."""
    simplify: bool = True
    """Read traditional characters in the source as simplified ones."""
    min_word_count: Annotated[int, Field(ge=0)] = 3
    """A Chinese word seen less often in training is split into known parts. A word of three
    characters needs the square of this count, and a longer one its cube. 0 splits none."""
    contractions: bool = True
    """Split contractions and punctuation from English words."""
    entities: bool = True
    """Replace numbers, dates and times by classes, and translate them by rule."""
    pass_through: bool = True
    """Replace addresses, code and Latin names in Chinese by classes, and copy them unchanged."""
    pretokenized: bool = False
    """The text is split at spaces alone, whatever the other settings say, so that a ready word
    alignment fits it."""
    glossary: File | None = None
    """A file of terms, each followed by a tab and its translation."""
    romanise: bool = True
    """Offer pinyin for unknown Chinese names."""
    unknown_words: UnknownWords = "drop"
    """What becomes of untranslated words in a script foreign to English or Chinese output."""
    recasing: Recasing = "model"
    """Restore case with a trained `model`, give words their most `frequent` case, or do `none`."""


class Scheme(Settings):
    """The settings that decide a task's tokens, with those that do not apply made neutral."""

    source: str
    target: str
    segmenter: SegmenterName
    simplify: bool
    min_word_count: int
    contractions: bool
    entities: bool
    pass_through: bool
    pretokenized: bool

    @classmethod
    def of(cls, source: str, target: str, settings: TextSettings) -> "Scheme":
        raw = not settings.pretokenized
        segmented = raw and "zh" in (source, target)
        return cls(
            source=source,
            target=target,
            segmenter=settings.segmenter if segmented else "characters",
            simplify=settings.simplify and source == "zh",
            min_word_count=settings.min_word_count if segmented else 0,
            contractions=settings.contractions and raw,
            entities=settings.entities and raw,
            pass_through=settings.pass_through and raw,
            pretokenized=settings.pretokenized,
        )

    def at_spaces(self, language: str) -> bool:
        """Whether the text of a language is split at spaces only."""
        return self.pretokenized or not (self.contractions or is_unspaced(language))
