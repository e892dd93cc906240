"""Numbers in words, in Chinese and in English."""

import re
from decimal import Decimal
from functools import lru_cache

from systems.text.entities.values import DIGITS, from_digits

CHINESE_DIGITS = {
    character: value
    for value, characters in enumerate(["零〇", "一", "二两", *"三四五六七八九"])
    for character in characters
}
CHINESE_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_COEFFICIENT = re.compile(f"{DIGITS}|[一二两三四五六七八九]")
_SMALL = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
ENGLISH_NUMBERS = {word: value for value, word in enumerate(_SMALL)} | {
    word: 10 * value for value, word in enumerate(_TENS, start=2)
}
ENGLISH_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


@lru_cache(1 << 12)
def read_chinese(text: str) -> Decimal | None:
    """The value of `三万五千`, `一点五亿` or `3万5`. None for `万一`, `千万` or `七八`."""
    whole, point, rest = text.partition("点")
    if not point:
        return _read_scaled(text)
    decimals = rest.rstrip("".join(CHINESE_SCALES))
    integer, fraction = _read_scaled(whole), read_digit_by_digit(decimals)
    if integer is None or fraction is None:
        return None
    amount = integer + Decimal(fraction).scaleb(-len(decimals))
    for scale in rest[len(decimals) :]:
        amount *= CHINESE_SCALES[scale]
    return amount


def read_digit_by_digit(text: str) -> int | None:
    """The value of `二〇一三` or `2013`."""
    digits = "".join(str(CHINESE_DIGITS.get(character, character)) for character in text)
    return int(digits) if digits.isdecimal() else None


def _read_scaled(text: str) -> Decimal | None:
    """Split at the greatest scale: what is before it multiplies it, and what follows is added."""
    character = next((each for each in reversed(CHINESE_SCALES) if each in text), None)
    if character is None:
        if text in CHINESE_DIGITS:
            return Decimal(CHINESE_DIGITS[text])
        return from_digits(text) if _COEFFICIENT.fullmatch(text) else None
    scale = CHINESE_SCALES[character]
    head, _, tail = text.partition(character)
    times = Decimal(1) if not head and scale == 10 else _read_scaled(head)
    rest = _read_scaled(tail.lstrip("零〇")) if tail else Decimal(0)
    if not times or rest is None or rest >= scale:
        return None
    if scale < 10**4 and times >= 10 and not head.isascii():
        return None
    if len(tail) == 1 and rest < 10:
        rest *= scale // 10  # 两万五 is 25,000
    return times * scale + rest


def spell_chinese(number: int) -> str:
    """A number below 100."""
    tens, units = divmod(number, 10)
    digits = "零一二三四五六七八九"
    if not tens:
        return digits[units]
    return digits[tens] * (tens > 1) + "十" + digits[units] * (units > 0)


@lru_cache(1 << 12)
def read_english(text: str) -> Decimal:
    """The value of `two hundred and five thousand` or `3.2 billion`."""
    total = group = Decimal(0)
    for word in re.split("[ -]", text.lower()):
        if word == "hundred":
            group *= 100
        elif word in ENGLISH_SCALES:
            scale = ENGLISH_SCALES[word]
            total = (total + group) * scale if total < scale else total + group * scale
            group = Decimal(0)
        elif word[0].isdigit():
            group += from_digits(word)
        else:
            group += 1 if word == "a" else ENGLISH_NUMBERS.get(word, 0)
    return total + group


def spell_english(number: int, ordinal: bool = False) -> str:
    """A number below 100."""
    tens, units = divmod(number, 10)
    words = [_SMALL[number]] if tens < 2 else [_TENS[tens - 2], *[_SMALL[units]] * (units > 0)]
    if ordinal:
        words[-1] = _IRREGULAR_ORDINALS.get(words[-1]) or re.sub("y$", "ie", words[-1]) + "th"
    return "-".join(words)
