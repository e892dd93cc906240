"""Reading and writing English numbers, dates and times."""

import re
from collections.abc import Iterator
from decimal import Decimal

from systems.text.entities.numerals import (
    ENGLISH_NUMBERS,
    ENGLISH_SCALES,
    read_english,
    spell_english,
)
from systems.text.entities.values import (
    DIGITS,
    ORDINAL,
    PERCENT,
    Date,
    Entity,
    Quantity,
    Rule,
    Time,
    date_entity,
    is_year,
    plain,
    quantity_kind,
    scan,
    starts_range,
)

_MONTHS = [
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
]
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS, start=1)}
_FORMATS = {"USD": "${}", "EUR": "€{}", "GBP": "£{}", "JPY": "{} yen", "CNY": "{} yuan"}
_UNITS = {code.lower(): code for code in _FORMATS} | {
    **dict.fromkeys(["$", "us$", "dollar", "dollars", "us dollars", "u.s. dollars"], "USD"),
    **dict.fromkeys(["€", "euro", "euros"], "EUR"),
    **dict.fromkeys(["¥", "rmb", "yuan"], "CNY"),
    **dict.fromkeys(["%", "percent", "per cent"], PERCENT),
    "£": "GBP",
    "yen": "JPY",
}
_ORDINALS = {spell_english(number, ordinal=True): number for number in range(1, 100)}
_SHORT_SCALES = {"bn": "billion", "m": "million", "k": "thousand"}

_END = r"(?![A-Za-z0-9])"
_WORDS = list(ENGLISH_NUMBERS)
_BELOW_100 = (
    rf"(?:(?:{'|'.join(_WORDS[20:])})(?:[- ](?:{'|'.join(_WORDS[1:10])})\b)?"
    rf"|{'|'.join(_WORDS[:20])})\b"
)
_SCALE = rf"(?:{'|'.join(ENGLISH_SCALES)})\b"
_GROUP = rf"(?:{_BELOW_100}|a(?= hundred| {_SCALE}))(?: hundred\b(?: (?:and )?{_BELOW_100})?)?"
_AND = rf"and (?={_BELOW_100}(?! hundred| {_SCALE}))"
_SPELT = rf"{_GROUP}(?: {_SCALE}(?: {_GROUP} {_SCALE}){{0,3}}(?: (?:{_AND})?(?!a ){_GROUP})?)?"
_SCALED = rf"(?P<digits>{DIGITS})(?:[ -](?P<scale>(?i:{_SCALE}))|(?(prefix)(?P<short>bn|m|k)?))"
_QUANTITY = (
    r"(?P<prefix>(?:US)?\$|[€£¥]|RMB|USD|EUR|GBP|CNY|JPY)?(?(prefix) ?)"
    rf"(?:{_SCALED}|(?P<spelt>(?i:{_SPELT})))"
    r"(?P<unit> ?%| (?i:per ?cent|(?:US |U\.S\. )?dollars?|euros?|yuan|yen|RMB|USD)\b)?"
    rf"(?:(?<=%)|{_END}(?![.,][0-9]))"
)
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)}|(?:{'|'.join(_MONTH_NUMBERS)}|Sept)(?:\.(?= [0-9]))?)"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = rf"(?:(?:,| of)? (?P<year>[12][0-9]{{3}}){_END})?"
_NO_COUNT = rf"{_END}(?![.,:][0-9]|%| {_SCALE})"
_COUNTED = r" (?:[A-Z]|of|floor|day|anniversary|century|birthday|minute|hole|lap)"
_BEFORE_MONTH = re.compile(
    r"(?i)\b(?:in|of|since|until|till|from|to|by|last|next|this|early|late|mid)[ -]$"
)
_BARE_ORDINAL = re.compile(r"(?i)[ -](?:century|anniversary)")
_RANGE_END = re.compile(rf"(?:[-–]| to )({DIGITS}) ({_SCALE})")


def _date(match: re.Match[str]) -> Entity | None:
    parts = match.groupdict()
    name, year, day = parts.get("month"), int(parts.get("year") or 0), int(parts["day"] or 0)
    if name and not year and not day:
        # These are also verbs or people.
        ambiguous = name in ("March", "April", "May", "June", "August")
        start = match.start()
        if name not in _MONTHS or (
            ambiguous and not _BEFORE_MONTH.search(match.string, max(0, start - 7), start)
        ):
            return None
    return date_entity(match, Date(year, _MONTH_NUMBERS[name[:3]] if name else 0, day))


def _time(match: re.Match[str]) -> Entity | None:
    half, hour = match["half"], match["hour"]
    if not (half or match["minute"] or match["sharp"]):
        return None
    afternoon = half.lower() == "p" if half else None
    time = Time.of(int(read_english(hour)), int(match["minute"] or 0), afternoon)
    # The full stop of a final "p.m." also ends the sentence.
    end = match.end() - (match.end() == len(match.string) and match[0].endswith("."))
    formulaic = hour.isdigit() and not match["sharp"]
    return Entity(match.start(), end, "$TIME", time, formulaic) if time else None


def _ordinal(match: re.Match[str]) -> Entity | None:
    digits = match["digits"] or ""
    number = int(digits) if digits else _ORDINALS.get(match[0].lower())
    if number is None:
        return None
    bare = _BARE_ORDINAL.match(match.string, match.end())
    value = Quantity(Decimal(number), ORDINAL, digits, bool(bare))
    century = bool(bare and "century" in bare[0].lower())
    return Entity(*match.span(), "$ORDINAL", value, bool(digits) and not century)


def _quantity(match: re.Match[str]) -> Entity | None:
    unit = _UNITS.get((match["prefix"] or match["unit"] or "").strip().lower(), "")
    digits, scale = match["digits"] or "", match["scale"] or _SHORT_SCALES.get(match["short"])
    upper = _RANGE_END.match(match.string, match.end())
    if upper and digits and not (scale or match["unit"]) and starts_range(digits, upper[1]):
        scale = upper[2]  # 3 to 5 million starts at 3 million
    amount = read_english(match["spelt"] or (f"{digits} {scale}" if scale else digits))
    value = Quantity(amount, unit, "" if scale else digits)
    kind = "$YEAR" if not unit and is_year(value.digits) else quantity_kind(unit)
    return Entity(*match.span(), kind, value, bool(digits) or amount >= 100 or unit == PERCENT)


_RULES: list[Rule] = [
    (re.compile(rf"{_DAY} (?:of )?{_MONTH}{_END}{_YEAR}"), _date),
    (re.compile(rf"{_MONTH}{_END}(?: (?:the )?{_DAY}{_NO_COUNT})?{_YEAR}"), _date),
    (re.compile(rf"(?<=\b[Oo]n )(?:the )?(?=[0-9]+[snrt]){_DAY}{_END}(?!{_COUNTED})"), _date),
    (
        re.compile(
            rf"(?i)(?P<hour>[0-9]{{1,2}}|{'|'.join(_WORDS[1:13])})"
            r"(?:(?::|\.(?=.. ?[ap]\.?m))(?P<minute>[0-9]{2}))?"
            rf"(?: ?(?P<half>[ap])(?:\.m\.?|m)|(?P<sharp> o'clock))?{_END}"
        ),
        _time,
    ),
    (
        re.compile(
            r"(?i)(?:(?P<digits>[0-9]{1,9})(?:st|nd|rd|th)"
            rf"|(?:[a-z]+ty-)?(?:first|second|third|[a-z]+th)){_END}"
        ),
        _ordinal,
    ),
    (re.compile(_QUANTITY), _quantity),
]
_FIRST_WORDS = "|".join(sorted({word[:4] for word in [*_WORDS, *_ORDINALS]}))
_TRIGGER = re.compile(
    r"(?<![\w&])([0-9]+(?:[.,][0-9]+){0,6}|[$€£¥]|"
    rf"(?=[A-Z])(?:{'|'.join(_MONTH_NUMBERS)}|US\$|RMB|USD|EUR|GBP|CNY|JPY)"
    rf"|(?=[aefnostzAEFNOSTZ])(?i:{_FIRST_WORDS}|the (?=[0-9])|a (?:hundred|{_SCALE})))"
)
_NAME_STEM = re.compile(r"[A-Z]-")


def find(line: str) -> Iterator[Entity]:
    """The entities of a normalised line. The number of a name, as in COVID-19, is none."""
    for entity in scan(line, _TRIGGER, _RULES):
        if not (entity.start > 1 and _NAME_STEM.match(line, entity.start - 2)):
            yield entity


def write(value: Quantity | Date | Time) -> list[str]:
    """The usual ways to write a value. The first is the best."""
    match value:
        case Date():
            return [_write_date(value)]
        case Time(afternoon=None):
            sharp = not value.minute and 1 <= value.hour <= 12
            return [f"{value.hour}:{value.minute:02}"] + (
                [f"{spell_english(value.hour)} o'clock"] if sharp else []
            )
        case Time():
            clock = f"{value.hour}:{value.minute:02}" if value.minute else str(value.hour)
            return [f"{clock} {'p.m.' if value.afternoon else 'a.m.'}"]
    return _write_quantity(value)


def _write_date(date: Date) -> str:
    if not date.month:
        return f"the {_with_suffix(str(date.day))}"
    text = _MONTHS[date.month - 1] + (f" {date.day}" if date.day else "")
    return f"{text}{',' * bool(date.day)} {date.year}" if date.year else text


def _write_quantity(quantity: Quantity) -> list[str]:
    amount, unit = quantity.amount, quantity.unit
    number = quantity.digits or _write_amount(amount)
    if unit == PERCENT:
        return [f"{number}%"]
    if unit in _FORMATS:
        return [_FORMATS[unit].format(number)]
    ordinal = unit == ORDINAL and amount == int(amount) and number[-1].isdigit()
    in_digits = _with_suffix(number) if ordinal else number
    if quantity.digits or amount >= 100 or amount != int(amount):
        return [in_digits]
    return [spell_english(int(amount), ordinal), in_digits]


def _write_amount(amount: Decimal) -> str:
    for name, scale in reversed(ENGLISH_SCALES.items()):
        if amount >= scale >= 10**6 and amount % 100 == 0:
            return f"{plain(amount / scale, grouped=True)} {name}"
    return plain(amount, grouped=True)


def _with_suffix(digits: str) -> str:
    teen = digits[-2:-1] == "1"
    return digits + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th"))
