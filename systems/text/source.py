"""A segment as the decoders see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

ORIGINS = ("rule", "glossary", "copy", "romanised")
"""Where an option can come from."""

PLACEHOLDERS = (
    *("$NUMBER", "$ORDINAL", "$PERCENT", "$MONEY"),
    *("$YEAR", "$MONTH", "$DATE", "$TIME"),
    *("$LITERAL", "$NAME"),
)
"""The class tokens of both languages. Other tokens are lower case, so no text produces these."""


class Option(NamedTuple):
    """A translation of `tokens[start:end]` in target tokens, which competes with learnt ones."""

    start: int
    end: int
    words: tuple[str, ...]
    origin: str


@dataclass
class Source:
    """A tokenised source segment. `fills` and `fallbacks` have an entry for each token."""

    tokens: list[str]
    options: list[Option]
    fills: list[tuple[str, ...]]
    """For a placeholder, the lower-case target tokens that it stands for; otherwise empty."""
    fallbacks: list[tuple[str, ...]]
    """What to write if nothing translates the token: maybe nothing; for a placeholder, itself."""
    texts: dict[int, str] = field(default_factory=dict)
    """For the position of each placeholder, its final text."""
    spellings: dict[tuple[int, str], str] = field(default_factory=dict)
    """The case of a target token that comes from a position (-1: any), if the source settles it."""


class Draft(NamedTuple):
    """A translation in target tokens."""

    source: Source
    words: Sequence[str]
    links: Sequence[int]
    """For each word, the source position that it comes from, or -1."""
