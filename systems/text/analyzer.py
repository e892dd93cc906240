"""Normalised lines to the lower-case tokens and placeholders that the systems see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from operator import add
from pathlib import Path

import opencc
import rjieba

from systems.text.entities.recognizer import Recognizer, mask
from systems.text.entities.values import Entity
from systems.text.normalizer import MASK, close_up
from systems.text.settings import Scheme
from systems.text.tokenizer import Segment, Tokenizer


@dataclass(frozen=True)
class Analyzer:
    """Treats training text and new text alike. It can be sent to other processes before use."""

    scheme: Scheme
    segmenter: Path | None = None
    """The folder of the adaptive segmenter."""

    @cached_property
    def recognizer(self) -> Recognizer:
        scheme = self.scheme
        return Recognizer(scheme.source, scheme.target, scheme.entities, scheme.pass_through)

    @cached_property
    def source_tokenizer(self) -> Tokenizer:
        return self._tokenizer(self.scheme.source)

    @cached_property
    def target_tokenizer(self) -> Tokenizer:
        return self._tokenizer(self.scheme.target)

    def source_line(self, line: str) -> str:
        """A normalised source line, as the recognizer and the tokenizer want it."""
        if self.scheme.simplify:
            line = self._simplifier.convert(line)
        return self._closed_up(line, self.scheme.source)

    def target_line(self, line: str) -> str:
        return self._closed_up(line, self.scheme.target)

    def pairs(self, pairs: Sequence[Sequence[str]]) -> list[list[str]]:
        """All sources, and all targets, as lines of tokens. Their placeholders match."""
        sources = [self.source_line(source) for source, _ in pairs]
        targets = [self.target_line(target) for _, target in pairs]
        found = list(map(self.recognizer.in_pair, sources, targets))
        return [
            _tokens(self.source_tokenizer, sources, [entities for entities, _ in found]),
            _tokens(self.target_tokenizer, targets, [entities for _, entities in found]),
        ]

    def targets(self, lines: Sequence[str]) -> list[str]:
        """Monolingual text as lines of tokens."""
        lines = [self.target_line(line) for line in lines]
        return _tokens(self.target_tokenizer, lines, list(map(self.recognizer.in_target, lines)))

    @cached_property
    def _simplifier(self) -> opencc.OpenCC:
        return opencc.OpenCC("t2s")

    def _closed_up(self, line: str, language: str) -> str:
        return close_up(line) if language == "zh" and not self.scheme.pretokenized else line

    def _tokenizer(self, language: str) -> Tokenizer:
        segment = self._segment() if language == "zh" else None
        return Tokenizer(language, segment, self.scheme.at_spaces(language))

    def _segment(self) -> Segment | None:
        if self.segmenter:
            from systems.text.segmenter.model import Segmenter

            return Segmenter.load(self.segmenter).segment
        return _jieba if self.scheme.segmenter == "jieba" else None


def with_placeholders(line: str, entities: Sequence[Entity]) -> str:
    """A masked line of tokens in lower case, with the kind of its entity for each mask."""
    if not entities:
        return line.lower()
    pieces = line.lower().split(MASK)
    kinds = [entity.kind for entity in entities if entity.formulaic]
    return "".join(map(add, pieces, [*kinds, ""]))


def _tokens(
    tokenizer: Tokenizer, lines: Sequence[str], entities: Sequence[Sequence[Entity]]
) -> list[str]:
    masked = list(map(mask, lines, entities, repeat(tokenizer.language)))
    return list(map(with_placeholders, tokenizer(masked), entities))


def _jieba(runs: Sequence[str]) -> Iterator[list[str]]:
    return map(rjieba.cut, runs)
