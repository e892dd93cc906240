"""Finding the entities of a line, matching those of a pair, and translating them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from systems.text.entities import chinese, english
from systems.text.entities.literals import find_integers, find_literals, find_names
from systems.text.entities.values import Entity, Value
from systems.text.normalizer import MASK, is_unspaced

Finder = Callable[[str], Iterable[Entity]]


@dataclass(frozen=True)
class Recognizer:
    """The entities of a pair of languages. Lines are normalised, and entities come in order."""

    source_language: str
    target_language: str
    numbers: bool = True
    """Find numbers, dates and times."""
    literals: bool = True
    """Find addresses, code and Latin names."""

    def in_source(self, line: str) -> list[Entity]:
        names = [find_names] if is_unspaced(self.source_language) else []
        return self._find(line, self.source_language, [find_literals, *names])

    def in_target(self, line: str) -> list[Entity]:
        found = self._find(line, self.target_language, [find_literals])
        return [entity for entity in found if not _inside_word(line, entity.start, entity.end)]

    def in_pair(self, source: str, target: str) -> tuple[list[Entity], list[Entity]]:
        """The entities of both sides, of which only those with a partner are formulaic."""
        in_source = self.in_source(source)
        wanted = [entity for entity in in_source if entity.formulaic]
        unspaced = is_unspaced(self.target_language)
        has_values = any(not isinstance(entity.value, str) for entity in wanted)
        in_target = self.in_target(target) if has_values or unspaced else []
        paired: set[Entity] = set()
        partners: list[Entity] = []
        for entity in wanted:
            for candidate in _occurrences(entity, target, in_target):
                if not any(_overlap(candidate, partner) for partner in partners):
                    paired.add(entity)
                    partners.append(candidate._replace(kind=entity.kind, formulaic=True))
                    break
        others = [
            entity._replace(formulaic=False)
            for entity in in_target
            if not any(_overlap(entity, partner) for partner in partners)
        ]
        return (
            [entity._replace(formulaic=entity in paired) for entity in in_source],
            sorted(partners + others, key=lambda entity: entity.start),
        )

    def translate(self, value: Value) -> list[str]:
        """The ways to write a value in the target language. The first is the best."""
        if isinstance(value, str):
            return [value]
        write = chinese.write if self.target_language == "zh" else english.write
        return write(value)

    def _find(self, line: str, language: str, literals: list[Finder]) -> list[Entity]:
        numbers: Finder = find_integers
        if {self.source_language, self.target_language} <= {"zh", "en"}:
            numbers = chinese.find if language == "zh" else english.find
        return _find_in_turn(line, literals * self.literals + [numbers] * self.numbers)


def mask(line: str, entities: Sequence[Entity], language: str) -> str:
    """The line with a `MASK` for each formulaic entity. In Chinese, spaces set off the others."""
    pieces: list[str] = []
    position = 0
    for entity in entities:
        if entity.formulaic:
            pieces += line[position : entity.start], MASK, entity.inner, " " * bool(entity.inner)
            position = entity.end
        elif is_unspaced(language):
            pieces += line[position : entity.start], " ", line[entity.start : entity.end], " "
            position = entity.end
    return "".join(pieces) + line[position:]


def _find_in_turn(line: str, finders: Sequence[Finder]) -> list[Entity]:
    """Each finder sees the line with what the earlier ones found blanked out."""
    found: list[Entity] = []
    for finder in finders:
        if entities := list(finder(line)):
            found += entities
            characters = list(line)
            for entity in entities:
                characters[entity.start : entity.end] = MASK * (entity.end - entity.start)
            line = "".join(characters)
    return sorted(found, key=lambda entity: entity.start)


def _occurrences(entity: Entity, line: str, entities: Sequence[Entity]) -> Iterator[Entity]:
    """The places in a line where the value of an entity of the other side stands."""
    if not isinstance(entity.value, str):
        yield from (other for other in entities if other.value == entity.value)
        return
    text, lower = entity.value.lower(), line.lower()
    start = lower.find(text) if len(lower) == len(line) else -1
    while start >= 0:
        if not _inside_word(line, start, start + len(text)):
            yield entity._replace(start=start, end=start + len(text))
        start = lower.find(text, start + 1)


_INSIDE_WORD = re.compile(
    r"(?<=[A-Za-z0-9])(?:[A-Za-z0-9]|(?<=[0-9])[.,][0-9])|(?<=[0-9][.,])[0-9]"
)


def _inside_word(line: str, start: int, end: int) -> bool:
    return bool(_INSIDE_WORD.match(line, start) or _INSIDE_WORD.match(line, end))


def _overlap(one: Entity, other: Entity) -> bool:
    return one.start < other.end and other.start < one.end
