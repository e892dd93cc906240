"""A new source segment to tokens, with all that rules and the glossary know about them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import regex

from systems.text.analyzer import Analyzer, with_placeholders
from systems.text.entities.recognizer import mask
from systems.text.entities.values import Entity
from systems.text.glossary import Glossary
from systems.text.names import romanised_names
from systems.text.normalizer import JOINER, MASK, is_unspaced, normalize
from systems.text.source import Option, Source
from systems.text.splitter import Splitter
from systems.text.tokenizer import CLITICS, width

Proposal = tuple[int, int, str]
"""The start and end of some characters of the line, and a translation of them."""

_QUOTES = frozenset("“”‘’")
_WESTERN_TOKENS = {"《": "“", "》": "”", "——": "–", "·": "", "……": f"{JOINER}..."}


@dataclass(frozen=True)
class Preparer:
    analyzer: Analyzer
    source_splitter: Splitter
    target_splitter: Splitter
    glossary: Glossary
    known_names: Container[str] | None
    """The words that need no pinyin; None if none is wanted."""
    foreign: regex.Pattern[str] | None
    """Matches the letters that must not reach the output."""

    def __call__(self, raw: str) -> Source:
        language = self.analyzer.scheme.source
        line = self.analyzer.source_line(normalize(raw, language))
        terms = list(self.glossary.find(line))
        entities = [
            entity
            for entity in self.analyzer.recognizer.in_source(line)
            if not any(start <= entity.start and entity.end <= end for start, end, _ in terms)
        ]
        [spaced] = self.analyzer.source_tokenizer([mask(line, entities, language)])
        spaced = self.source_splitter(spaced)
        source, cased = (
            Source(with_placeholders(spaced, entities).split(), [], [], []),
            spaced.split(),
        )
        self._carry_over(source, cased, entities)
        boundaries = _token_boundaries(line, cased, entities)
        names = () if self.known_names is None else romanised_names(line, self.known_names)
        proposals = {"rule": self._by_rule(entities), "glossary": terms, "romanised": names}
        for origin, spans in proposals.items():
            for start, end, text in spans:
                if start in boundaries and end in boundaries:
                    self._offer(source, boundaries[start], boundaries[end], text, origin)
        source.options = list(dict.fromkeys(source.options))
        return source

    def target_words(self, text: str) -> list[str]:
        """Raw target text as cased tokens, with no placeholders."""
        analyzer = self.analyzer
        line = analyzer.target_line(normalize(text, analyzer.scheme.target))
        if is_unspaced(analyzer.scheme.target):
            entities = [e._replace(formulaic=False) for e in analyzer.recognizer.in_target(line)]
            line = mask(line, entities, analyzer.scheme.target)
        return self.target_splitter(analyzer.target_tokenizer([line])[0]).split()

    def _carry_over(self, source: Source, cased: list[str], entities: list[Entity]) -> None:
        """Give each token its fill and its fallback, and offer to copy what may be a name."""
        values = (entity.value for entity in entities if entity.formulaic)
        for position, token in enumerate(cased):
            if token == MASK:
                source.texts[position] = text = self.analyzer.recognizer.translate(next(values))[0]
                source.fills.append(_lower(self.target_words(text)))
                source.fallbacks.append((source.tokens[position],))
                continue
            words = self._copy(token)
            source.fills.append(())
            source.fallbacks.append(_lower(words))
            # The capital that starts a sentence does not make a name.
            first = position == 0 and not is_unspaced(self.analyzer.scheme.source)
            for word in words:
                source.spellings[position, word.lower()] = word
                if not first:
                    source.spellings.setdefault((-1, word.lower()), word)
            telling = token[1:] if first else token
            if words and telling != telling.lower():
                source.options.append(Option(position, position + 1, _lower(words), "copy"))

    def _copy(self, token: str) -> list[str]:
        """A source token as target tokens."""
        if self.foreign and self.foreign.search(token):
            return []
        source, target = self.analyzer.scheme.source, self.analyzer.scheme.target
        if token in _QUOTES or is_unspaced(source) == is_unspaced(target):
            return [token]
        if token.lower() in CLITICS:
            return []
        if token in _WESTERN_TOKENS and not is_unspaced(target):
            return _WESTERN_TOKENS[token].split()
        return self.target_words(token.replace(JOINER, ""))

    def _by_rule(self, entities: Sequence[Entity]) -> Iterator[Proposal]:
        for entity in entities:
            if not entity.formulaic and not isinstance(entity.value, str):
                for text in self.analyzer.recognizer.translate(entity.value):
                    yield entity.start, entity.end, text

    def _offer(self, source: Source, start: int, end: int, text: str, origin: str) -> None:
        words = self.target_words(text)
        option = Option(start, end, _lower(words), origin)
        if not words or any(source.fills[start:end]):
            return
        source.options.append(option)
        for position in range(start, end):
            source.spellings |= {(position, w.lower()): w for w in words if w != w.lower()}
        if end == start + 1 and (origin == "glossary" or not source.fallbacks[start]):
            source.fallbacks[start] = option.words


def _lower(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word.lower() for word in words)


def _token_boundaries(line: str, tokens: list[str], entities: list[Entity]) -> dict[int, int]:
    """For each offset in the line that lies between tokens, the number of tokens before it."""
    masked = (
        len(line[entity.start : entity.end].replace(" ", "")) - len(entity.inner)
        for entity in entities
        if entity.formulaic
    )
    widths = (next(masked) if token == MASK else width(token) for token in tokens)
    tokens_in = {seen: count for count, seen in enumerate(accumulate(widths, initial=0))}
    seen = accumulate((character != " " for character in line), initial=0)
    return {offset: tokens_in[count] for offset, count in enumerate(seen) if count in tokens_in}
