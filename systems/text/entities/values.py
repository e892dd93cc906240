"""What entities mean. Values are equal when they mean the same, however they were written."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

ORDINAL, PERCENT = "th", "%"
"""The units that are no currencies."""

DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:\.[0-9]{1,9})?(?![0-9])"
"""The pattern of a number in digits."""


@dataclass(frozen=True)
class Quantity:
    amount: Decimal
    unit: str = ""
    """Empty, `ORDINAL`, `PERCENT` or the ISO code of a currency."""
    digits: str = field(default="", compare=False)
    """The amount as it was written, if that was in digits alone."""
    bare: bool = field(default=False, compare=False)
    """For an ordinal: Chinese has no 第 here, as before 世纪 and 周年."""


@dataclass(frozen=True)
class Date:
    """Any part may be 0, for not given."""

    year: int = 0
    month: int = 0
    day: int = 0


@dataclass(frozen=True)
class Time:
    dial: int
    """Minutes past twelve, which 15:30 and 3:30 p.m. have in common."""
    hour: int = field(compare=False)
    afternoon: bool | None = field(compare=False)
    """None if the text does not say, or if the hour says it."""

    @classmethod
    def of(cls, hour: int, minute: int, afternoon: bool | None) -> "Time | None":
        """None for what is no time of day."""
        if hour > 24 or minute > 59:
            return None
        return cls(hour % 12 * 60 + minute, hour, afternoon if 1 <= hour <= 12 else None)

    @property
    def minute(self) -> int:
        return self.dial % 60


Value = Quantity | Date | Time | str
"""A string is text that passes through unchanged."""


class Entity(NamedTuple):
    """The characters `line[start:end]`, and what they mean."""

    start: int
    end: int
    kind: str
    """One of `PLACEHOLDERS`."""
    value: Value
    formulaic: bool = True
    """Whether a placeholder stands for it. If not, its words stay and the rule is one option."""
    inner: str = ""
    """A word inside it that is no part of the value, as 多 in 三百多万. It follows the mask."""


Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], Entity | None]]


def scan(line: str, trigger: re.Pattern[str], rules: Sequence[Rule]) -> Iterator[Entity]:
    """From left to right, wherever `trigger` matches, the entity of the first rule that finds one.

    If none does, the search goes on after the trigger, which is the group 1 of its pattern.
    """
    position = 0
    while found := trigger.search(line, position):
        start, position = found.span(1)
        for pattern, read in rules:
            if (match := pattern.match(line, start)) and (entity := read(match)):
                position = entity.end
                yield entity
                break


def date_entity(match: re.Match[str], date: Date) -> Entity | None:
    """The match as a date, if there is such a date."""
    if date.month > 12 or date.day > 31 or not (date.month or date.day):
        return None
    return Entity(*match.span(), "$DATE" if date.day else "$MONTH", date)


def quantity_kind(unit: str) -> str:
    return {"": "$NUMBER", ORDINAL: "$ORDINAL", PERCENT: "$PERCENT"}.get(unit, "$MONEY")


def is_year(digits: str) -> bool:
    """Whether digits with no other clue are more likely a year than a count."""
    return len(digits) == 4 and digits.isdigit() and 1900 <= int(digits) < 2100


def starts_range(low: str, high: str) -> bool:
    """Whether "`low` to `high` million" is a range of millions, and no rise by `low`."""
    return from_digits(low) < from_digits(high) <= 10 * from_digits(low)


def from_digits(digits: str) -> Decimal:
    return Decimal(digits.replace(",", ""))


def plain(amount: Decimal, grouped: bool = False) -> str:
    """An amount in digits, with no exponent and no trailing zeros."""
    return format(amount.normalize(), ",f" if grouped else "f")
