"""Protocols: how a campaign turns text into tokens, and which scores it reports."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from metrics import tokenizers
from metrics.catalog import find_metric
from metrics.errors import MetricError
from metrics.languages import UNSPACED, language_code
from metrics.metric import Metric, Tokens

VERSION = 1
"""Of the metrics' definitions, for signatures. Raise it when a score or a statistic changes."""

Rewrite = Callable[[str], str]

_CWMT_TAIL = ("GTM", "mWER", "mPER", "ICT", "METEOR", "TER")
_CWMT_CHINESE = ("BLEU5-SBP", "BLEU5", "BLEU6", "NIST6", "NIST7", *_CWMT_TAIL)
_COLUMNS = {
    "cwmt": ("BLEU4-SBP", "BLEU4", "NIST5", *_CWMT_TAIL),
    "nist": ("BLEU4", "NIST5"),
    "wmt": ("BLEU4", "chrF"),
    "iwslt05": ("BLEU4", "NIST5", "mWER", "mPER", "GTM", "METEOR"),
}


class Tokenizer(NamedTuple):
    """Call it on a segment for its tokens. Equal tokenizers give equal tokens."""

    name: str
    rewrites: tuple[Rewrite, ...]
    split: Callable[[str], list[str]]
    by_word: bool = False
    """Whether the text has spaces, and `split` can take the pieces between them one at a time."""

    @property
    def cased(self) -> bool:
        return not {str.lower, tokenizers.lower_ascii} & set(self.rewrites)

    def __call__(self, text: str) -> list[str]:
        return self.split(self.rewrite(text))

    def rewrite(self, text: str) -> str:
        text = text.removeprefix("\ufeff")
        for rewrite in self.rewrites:
            text = rewrite(text)
        return text


@dataclass(frozen=True)
class Protocol:
    """`cwmt`, `nist`, `wmt` or `iwslt05`, into a target language.

    Without `language` the text is taken for English, and a `Scorer` refuses Chinese. `cased`
    overrides the protocol's custom. `synonyms` and `paraphrases` are METEOR's: see `Meteor`.
    """

    name: str = "cwmt"
    language: str | None = None
    cased: bool | None = None
    synonyms: bool | Path = False
    paraphrases: Path | None = None

    def __post_init__(self) -> None:
        if self.name not in _COLUMNS:
            raise MetricError(f"there is no protocol {self.name!r}; choose {', '.join(_COLUMNS)}")
        if self.language is not None:
            object.__setattr__(self, "language", language_code(self.language))

    @property
    def by_character(self) -> bool:
        return self.language in UNSPACED

    @property
    def english(self) -> bool:
        return self.language in ("en", None)

    @property
    def columns(self) -> tuple[str, ...]:
        """The metrics that are reported by default, the ranking metric first."""
        return _CWMT_CHINESE if self.name == "cwmt" and self.by_character else _COLUMNS[self.name]

    def metric(self, name: str) -> Metric:
        """This protocol's form of a metric. Case is ignored; `BLEU` and `NIST` need no order."""
        return find_metric(name, self)

    def tokenizer(self, tokens: Tokens = "words") -> Tokenizer:
        """The tokenizer for BLEU and its like, or the one that a metric's `tokens` asks for."""
        rewrites = self._rewrites(tokens)
        if tokens == "characters":
            return Tokenizer("char", rewrites, tokenizers.characters)
        if tokens == "words" and self.name == "cwmt":
            return Tokenizer("cwmt", rewrites, tokenizers.cwmt, not self.by_character)
        if tokens == "words" and self.name == "nist":
            if self.by_character:
                return Tokenizer(
                    "char+13a", (*rewrites, tokenizers.space_characters), tokenizers.mteval
                )
            return Tokenizer("13a", rewrites, tokenizers.mteval, by_word=True)
        if tokens == "words" and self.name == "wmt" and self.language in ("zh", "ja", "ko"):
            name, split = tokenizers.from_sacrebleu(self.language)
            return Tokenizer(name, rewrites, split)
        if self.by_character:
            return Tokenizer("non-ascii", rewrites, tokenizers.non_ascii)
        return Tokenizer("13a", rewrites, tokenizers.plain_13a, by_word=True)

    def signature(self, metric: Metric, references: int | str) -> str:
        """All that a score depends on besides the text, given the number of references."""
        tokenizer = self.tokenizer(metric.tokens)
        fields = {
            "protocol": self.name,
            "lang": self.language or "en",
            "nrefs": references,
            "case": "mixed" if tokenizer.cased else "lc",
            "tok": tokenizer.name,
            **metric.variant,
            "version": VERSION,
        }
        return "|".join(f"{key}:{value}" for key, value in fields.items())

    def _rewrites(self, tokens: Tokens) -> tuple[Rewrite, ...]:
        rewrites: list[Rewrite] = []
        # chrF is sacrebleu's, which folds no widths. They must be folded to drop punctuation.
        as_sacrebleu = self.name == "wmt" or (tokens == "characters" and self.name != "iwslt05")
        if self.by_character and not as_sacrebleu:
            rewrites.append(tokenizers.fold_widths)
        if self.name == "iwslt05":
            rewrites.append(tokenizers.drop_punctuation)
            if self.by_character:
                rewrites.append(tokenizers.drop_chinese_punctuation)
        if not self._keeps_case(tokens):
            like_mteval = tokens == "words" and self.name in ("cwmt", "nist")
            rewrites.append(tokenizers.lower_ascii if like_mteval else str.lower)
        return tuple(rewrites)

    def _keeps_case(self, tokens: Tokens) -> bool:
        if self.cased is not None:
            return self.cased
        if self.name == "cwmt":
            return not (self.by_character and tokens == "words")
        return self.name == "wmt"
