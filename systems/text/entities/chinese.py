"""Reading and writing Chinese numbers, dates and times."""

import re
from collections.abc import Iterator
from decimal import Decimal

import rjieba

from systems.text.entities.numerals import read_chinese, read_digit_by_digit, spell_chinese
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
from systems.text.patterns import starting_with

_CURRENCIES = {"USD": "美元", "EUR": "欧元", "GBP": "英镑", "JPY": "日元", "CNY": "元"}
_UNITS = {name: code for code, name in _CURRENCIES.items()} | {
    **dict.fromkeys(["元人民币", "人民币", "块钱", "¥"], "CNY"),
    "美金": "USD",
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "%": PERCENT,
    "百分之": PERCENT,
    "第": ORDINAL,
}
_MORNING, _AFTERNOON = "凌晨|清晨|早上|早晨|上午", "中午|下午|傍晚|晚上|晚间"
_MEASURES = (
    *"个位名人天年岁次本只条张件家种项场届周倍层辆座所米台份页块部支双杯瓶多",
    *("小时", "分钟", "秒", "公里", "公斤", "英里"),
)

_NUMERAL = "零〇一二两三四五六七八九十"
_SCALED = rf"(?:{DIGITS}[多余]?[十百千万亿]{{1,3}}){{1,3}}(?:[0-9]{{1,4}}(?![0-9.,%]))?"
_SPELT = (
    rf"[{_NUMERAL}][{_NUMERAL}百千万亿]{{0,30}}"
    r"(?:点[零〇一二三四五六七八九]{1,9}(?![十刻])[百千万亿]{0,3}|[多余][万亿]{1,2})?"
)
_SMALL = rf"(?:[0-9]{{1,2}}|[{_NUMERAL}]{{1,3}})"
_YEAR = "(?:[12][0-9]{3}|[一二][零〇一二三四五六七八九]{3})"
_TO = "[-~—–至到]"
_QUANTITY = (
    rf"(?P<prefix>第|百分之|人民币|[$€£¥])?(?P<number>{_SCALED}|{DIGITS}|{_SPELT}|(?<=百分之)百)"
    r"(?:[多余]?"
    r"(?P<unit> ?%|元人民币|人民币|[美欧日]元|英镑|美金|块钱|元(?![素旦首件组论])))?"
)
# 千克 and the like are units, whose first character is no scale.
_METRIC_PREFIX = re.compile("千[克米瓦卡伏焦帕赫]|百分点")
_OVER = re.compile("[多余]")
_RANGE_END = re.compile(rf"{_TO}({DIGITS})([万亿]{{1,2}})")
_HEADINGS = (*"章节条款项页课卷段级集号", "部分")
"""What English numbers with a cardinal: 第3章 is Chapter 3."""


def _integer(text: str | None) -> int:
    """0 for none, and for an ill-formed one a number too large for a date or a time."""
    if not text:
        return 0
    value = read_chinese(text.lstrip("零〇") or "零")
    return 100 if value is None else int(value)


def _date(match: re.Match[str]) -> Entity | None:
    year = read_digit_by_digit(match["year"] or "") or 0
    if match["month"] == "两" or not (month := _integer(match["month"])):
        return None
    return date_entity(match, Date(year, month, _integer(match["day"])))


def _day(match: re.Match[str]) -> Entity | None:
    return date_entity(match, Date(day=_integer(match["day"])))


def _year(match: re.Match[str]) -> Entity:
    year = read_digit_by_digit(match[0]) or 0
    return Entity(*match.span(), "$YEAR", Quantity(Decimal(year), digits=str(year)))


def _time(match: re.Match[str]) -> Entity | None:
    period, hour = match["period"], _integer(match["hour"])
    minutes = match["minute"] or match["clock"] or match["part"]
    in_digits = match["hour"].isdigit()
    # Alone, 三点 may be three points; and 一点十分 is more often "a point is very".
    if match[0] == "一点十分":
        return None
    if not (period or minutes or match["sharp"] or (in_digits and match["mark"] == "时")):
        return None
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(minutes) or _integer(minutes)
    afternoon = period in _AFTERNOON if period else None
    if (period == "中午" and hour == 11) or (period in ("晚上", "晚间") and hour == 12):
        afternoon = False
    time = Time.of(hour, minute, afternoon)
    formulaic = bool(minutes) or (in_digits and not match["sharp"])
    return Entity(*match.span(), "$TIME", time, formulaic) if time else None


def _quantity(match: re.Match[str]) -> Entity | None:
    if match[0] == "一":  # mostly "a"
        return None
    line, (start, end), text = match.string, match.span(), match["number"]
    unit = _UNITS.get(match["prefix"]) or _UNITS.get((match["unit"] or "").strip(), "")
    if unit == ORDINAL:
        end = match.end("number")
        if text.isdigit() and line.startswith(_HEADINGS, end):
            return None
    if not match["unit"] and len(text) > 1 and _METRIC_PREFIX.match(line, end - 1):
        text, end = text[:-1], end - 1
    inner = over[0] if (over := _OVER.search(line, start, end)) else ""
    text = _OVER.sub("", text) if over else text
    if not unit:
        text += _shared_scale(text, line, end)
    amount = Decimal(100) if text == "百" else read_chinese(text)
    spelt = not text[0].isascii()
    if amount is None or line.startswith("年代", end):
        return None
    if spelt and not unit and not _is_number(line, start, end):
        return None
    bare = not unit and line.startswith(("世纪", "周年"), end)
    value = Quantity(amount, ORDINAL if bare else unit, text if text.isascii() else "", bare)
    if not value.unit and is_year(text) and text != "2000":
        return Entity(start, end, "$YEAR", value)
    small = amount < 100 and amount == int(amount) and unit != PERCENT
    formulaic = not (spelt and small) and not line.startswith("世纪", end)
    return Entity(start, end, quantity_kind(value.unit), value, formulaic, inner)


def _shared_scale(text: str, line: str, end: int) -> str:
    """The scale that the start of a range takes from its end, as in 3至5万."""
    upper = _RANGE_END.match(line, end) if text.isascii() else None
    return upper[2] if upper and starts_range(text, upper[1]) else ""


def _is_number(line: str, start: int, end: int) -> bool:
    """Whether numerals count something here, and are not part of a word such as 十分 or 十三陵."""
    if line.startswith(_MEASURES, end):
        return line[start:end] != "一"
    longer = (line[start : end + extra] for extra in (1, 2) if end + extra <= len(line))
    return end - start > 1 and not any(map(rjieba.has_word, longer))


_RULES: list[Rule] = [
    (
        re.compile(
            rf"(?:(?P<year>{_YEAR})年)?(?P<month>{_SMALL})"
            rf"(?:月(?:份|(?P<day>{_SMALL})(?:[日号]|(?={_TO}{_SMALL}[日号])))?|(?={_TO}{_SMALL}月))"
        ),
        _date,
    ),
    (re.compile(rf"{_YEAR}(?=年(?!代)|财年)"), _year),
    (re.compile(rf"(?P<day>[0-9]{{1,2}})(?:日(?![元内均游线])|(?={_TO}[0-9]{{1,2}}日))"), _day),
    (
        re.compile(
            rf"(?P<period>{_MORNING}|{_AFTERNOON})?(?P<hour>{_SMALL})"
            r"(?:[:：](?P<clock>[0-9]{2})(?![0-9])"
            rf"|(?P<mark>[点时])(?:(?P<minute>{_SMALL}|零[0-9])分(?!钟)|(?P<part>半|[一三]刻)|(?P<sharp>钟|整))?)"
        ),
        _time,
    ),
    (re.compile(_QUANTITY), _quantity),
]
# A weekday, and a numeral that starts with a scale or with 几, are matched only to be passed over.
_TRIGGER = starting_with(
    f"0-9{_NUMERAL}百千万亿星礼周几数第人$€£¥凌清早上中下傍晚",
    rf"[0-9]+(?:[.,][0-9]+){{0,6}}|(?:星期|礼拜|周)[一二三四五六]|百分之|[几数][十百千万亿]+"
    rf"|[{_NUMERAL}百千万亿]+|第|人民币|[$€£¥]|{_MORNING}|{_AFTERNOON}",
)


def find(line: str) -> Iterator[Entity]:
    """The entities of a normalised line with no spaces next to its Chinese characters."""
    return scan(line, _TRIGGER, _RULES)


def write(value: Quantity | Date | Time) -> list[str]:
    """The usual ways to write a value. The first is the best."""
    match value:
        case Date(year, month, day):
            parts = zip((year, month, day), "年月日", strict=True)
            return ["".join(f"{number}{mark}" for number, mark in parts if number)]
        case Time():
            return [_write_time(value)]
    return [_with_unit(number, value) for number in _write_amount(value)]


def _write_time(time: Time) -> str:
    if time.afternoon is None:
        return f"{time.hour}:{time.minute:02}"
    if time.afternoon:
        period = "中午" if time.hour == 12 else "下午" if time.hour < 7 else "晚上"
    else:
        period = "凌晨" if time.hour % 12 < 6 else "上午"
    return f"{period}{time.hour}" + (f":{time.minute:02}" if time.minute else "点")


def _write_amount(quantity: Quantity) -> list[str]:
    amount = quantity.amount
    if quantity.digits:
        return [quantity.digits]
    for scale, name in ((10**12, "万亿"), (10**8, "亿"), (10**4, "万")):
        if amount >= scale and amount % 100 == 0:
            return [plain(amount / scale) + name]
    if amount >= 100 or amount != int(amount) or quantity.unit == PERCENT:
        return [plain(amount)]
    pair = ["两"] * (amount == 2 and quantity.unit != ORDINAL)
    return [*pair, spell_chinese(int(amount)), plain(amount)]


def _with_unit(number: str, quantity: Quantity) -> str:
    if quantity.unit == ORDINAL:
        return number if quantity.bare else f"第{number}"
    return number + _CURRENCIES.get(quantity.unit, quantity.unit)
