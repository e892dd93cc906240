"""The reasons to leave a line or a pair out of training."""

import re
import string
from collections.abc import Sequence

import regex

from systems.text.normalizer import HAN, UNSPACED
from systems.text.patterns import starting_with

MAX_CHARACTERS = 5000
"""No sentence is longer."""

_GARBLED = starting_with(
    "\ufffd\ue000-\uf8ffÃâä-é锟烫銆锛鐨",
    # The replacement character and private use; then UTF-8 as Latin-1, Windows-1252 or GBK shows it
    "[\ufffd\ue000-\uf8ff]|Ã[\xa0-\xbf]|â€|(?:[ä-é][\xa1-\xbf€‚ƒ„†‡ˆ‰Š‹ŒŽ•–—˜™š›œžŸ]+){2}"
    "|锟斤拷|烫烫烫|銆[傘佲]|锛[屾岃岀]|鐨[勬勫勪]",
)
_WIDE = re.compile(f"[{UNSPACED}\uac00-\ud7a3]+")
_HAN = re.compile(f"[{HAN}]")
_LETTERS = re.compile(r"[^\W\d_]+")
_ASCII_LETTERS = string.ascii_letters.encode()
_LATIN_WORD = re.compile(r"\b[a-z]+\b")
_BEYOND_CHINESE = re.compile("[^ -~\u4e00-\u9fff，。、；：？！（）“”‘’《》—…·]")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_NOT_CHINESE = regex.compile(r"[\p{L}--[\p{Latin}\p{Han}]]", regex.V1)
_ENGLISH = frozenset(
    [
        *("the", "of", "and", "to", "in", "is", "that", "for", "it", "was", "with", "are", "be"),
        *("by", "you", "this", "not", "I", "The"),
    ]
)
_OTHER_WESTERN = frozenset(
    [
        *("le", "la", "les", "des", "est", "une", "dans", "pour", "avec", "nous", "vous", "qui"),
        *("que", "pas", "sur", "il", "je", "ne", "du", "et", "au", "Le", "Je", "Il", "Nous"),
        *("der", "das", "und", "ist", "nicht", "ein", "eine", "ich", "mit", "den", "zu", "auf"),
        *("sich", "auch", "wir", "sie", "Das", "Der", "Ich", "el", "los", "las", "una", "por"),
        *("para", "es", "está", "muy", "che", "di", "non", "della", "não", "uma"),
    ]
)
"""Common words of French, German, Spanish, Italian and Portuguese."""


def size(line: str) -> int:
    """A length that is comparable between languages: a Chinese character counts as three."""
    return len(line) if line.isascii() else 3 * len(line) - 2 * len(_WIDE.sub("", line))


def noise(lines: Sequence[str], languages: Sequence[str]) -> str | None:
    """What is wrong with a normalised pair or monolingual line, if anything."""
    for line in lines:
        if not line.isascii() and _GARBLED.search(line):
            return "garbled"
    if len(lines) == 1 and _lacks_letters(lines[0]):
        return "garbled"
    untranslated = len(lines) == 2 and lines[0] == lines[1] and size(lines[0]) > 30
    if untranslated or any(map(_is_foreign, lines, languages)):
        return "wrong language"
    return None


def is_lopsided(source: str, target: str, max_ratio: float) -> bool:
    """A margin of two words spares short pairs, whose ratios vary most."""
    shorter, longer = sorted((size(source), size(target)))
    return longer > max_ratio * (shorter + 10)


def _lacks_letters(line: str) -> bool:
    """Whether under a quarter of it is letters. Those of ASCII are quick to count, and often do."""
    data = line.encode()
    if 4 * (len(data) - len(data.translate(None, _ASCII_LETTERS))) >= len(line):
        return False
    return 4 * sum(map(len, _LETTERS.findall(line))) < len(line)


def _is_foreign(line: str, language: str) -> bool:
    if language == "zh":
        if not _HAN.search(line) and len(_LATIN_WORD.findall(line)) >= 2:
            return True
        return bool(_BEYOND_CHINESE.search(line)) and _outweighs(_NOT_CHINESE, line, 0.25)
    if language != "en":
        return language != "ja" and _outweighs(_HAN, line, 0.5)
    words = line.split()
    if not _OTHER_WESTERN.isdisjoint(words):
        foreign = len(_OTHER_WESTERN.intersection(words))
        if foreign >= 2 and foreign > 2 * len(_ENGLISH.intersection(words)):
            return True
    return not line.isascii() and _outweighs(_NOT_LATIN, line, 0.3)


def _outweighs(letters: re.Pattern[str] | regex.Pattern[str], line: str, share: float) -> bool:
    return len(letters.findall(line)) > share * len(line)
