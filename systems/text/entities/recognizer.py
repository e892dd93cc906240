"""Finding the entities of a line, matching those of a pair, and translating them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from systems.text.entities import chinese, english
from systems.text.entities.literals import find_integers, find_literals, find_names
from systems.text.entities.values import Entity, Value
from systems.text.normalizer import MASK, is_unspaced

Finder = Callable[[str], Iterable[Entity]]
_START = attrgetter("start")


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
        return _find_in_turn(line, self._source_finders)

    def in_target(self, line: str) -> list[Entity]:
        found = _find_in_turn(line, self._target_finders)
        return found and [each for each in found if not _inside_word(line, each.start, each.end)]

    def in_pair(self, source: str, target: str) -> tuple[list[Entity], list[Entity]]:
        """The entities of both sides, of which only those with a partner are formulaic.

        In a target with spaces, the others change no token, and are left out.
        """
        in_source, unspaced = self.in_source(source), is_unspaced(self.target_language)
        has_values = any(each.formulaic and not isinstance(each.value, str) for each in in_source)
        in_target = self.in_target(target) if has_values or unspaced else []
        partners: list[Entity] = []
        taken = bytearray(len(target))
        for number, entity in enumerate(in_source):
            if not entity.formulaic:
                continue
            for start, end, _, value, _, inner in _occurrences(entity, target, in_target):
                if not any(taken[start:end]):
                    taken[start:end] = b"\1" * (end - start)
                    partners.append(Entity(start, end, entity.kind, value, True, inner))
                    break
            else:
                in_source[number] = entity._replace(formulaic=False)
        if unspaced:
            others = [each for each in in_target if not any(taken[each.start : each.end])]
            partners += (each._replace(formulaic=False) for each in others)
        return in_source, sorted(partners, key=_START)

    def translate(self, value: Value) -> list[str]:
        """The ways to write a value in the target language. The first is the best."""
        if isinstance(value, str):
            return [value]
        write = chinese.write if self.target_language == "zh" else english.write
        return write(value)

    @cached_property
    def _source_finders(self) -> list[Finder]:
        names = [find_names] if is_unspaced(self.source_language) else []
        return self._finders(self.source_language, [find_literals, *names])

    @cached_property
    def _target_finders(self) -> list[Finder]:
        return self._finders(self.target_language, [find_literals])

    def _finders(self, language: str, literals: list[Finder]) -> list[Finder]:
        numbers: Finder = find_integers
        if {self.source_language, self.target_language} <= {"zh", "en"}:
            numbers = chinese.find if language == "zh" else english.find
        return literals * self.literals + [numbers] * self.numbers


def mask(line: str, entities: Sequence[Entity], language: str) -> str:
    """The line with a `MASK` for each formulaic entity. In Chinese, spaces set off the others."""
    if not entities:
        return line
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
    latest: list[Entity] = []
    for finder in finders:
        if latest:
            line = _blanked(line, latest)
        latest = list(finder(line))
        found += latest
    return sorted(found, key=_START) if len(found) > len(latest) else found


def _blanked(line: str, entities: Sequence[Entity]) -> str:
    pieces: list[str] = []
    position = 0
    for entity in entities:
        pieces += line[position : entity.start], MASK * (entity.end - entity.start)
        position = entity.end
    return "".join(pieces) + line[position:]


def _occurrences(entity: Entity, line: str, entities: Sequence[Entity]) -> Iterator[Entity]:
    """The places in a line where the value of an entity of the other side stands."""
    if not isinstance(entity.value, str):
        yield from (other for other in entities if other.value == entity.value)
        return
    text, lower = entity.value.lower(), line.lower()
    start = lower.find(text) if len(lower) == len(line) else -1
    while start >= 0:
        if not _inside_word(line, start, start + len(text)):
            yield Entity(start, start + len(text), entity.kind, entity.value)
        start = lower.find(text, start + 1)


_INSIDE_WORD = re.compile(
    r"(?<=[A-Za-z0-9])(?:[A-Za-z0-9]|(?<=[0-9])[.,][0-9])|(?<=[0-9][.,])[0-9]"
)


def _inside_word(line: str, start: int, end: int) -> bool:
    return bool(_INSIDE_WORD.match(line, start) or _INSIDE_WORD.match(line, end))
