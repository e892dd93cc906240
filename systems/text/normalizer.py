"""One spelling for characters that have several."""

import html.entities
import re
import unicodedata

from systems.corpus import split_tokens

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The Chinese characters, as the inside of a character class."""
UNSPACED = HAN + "\u3005\u3041-\u30ff"
"""The same for all characters that are written without spaces: Chinese ones and kana."""

MASK = "\ufffc"
"""Stands in a line for an entity. Normalised text never holds it."""
JOINER = "\uffed"
"""Marks the side on which a symbol touches its neighbour. Normalised text never holds it."""

_BLANK = "␣"
"""Stands for a token of which normalising leaves nothing."""

CHINESE_MARKS = dict(zip(",;:?!()", "，；：？！（）", strict=True))

_HALF_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_COMMON = {"\u2010": "-", "\u2011": "-", "−": "-", "―": "—", "￥": "¥", "￡": "£", "｡": "。"}
_CHINESE = (
    {wide: narrow for wide, narrow in _HALF_WIDTH.items() if narrow not in CHINESE_MARKS}
    | _COMMON
    | dict(zip("•・‧「」『』○", "···“”‘’〇", strict=True))
)
WESTERN_MARKS = _HALF_WIDTH | dict(zip("。、【】〔〕", ".,[][]", strict=True))
_WESTERN = (
    WESTERN_MARKS | _COMMON | dict.fromkeys("“”„《》「」", '"') | dict.fromkeys("‘’‚『』´", "'")
)


def _any_of(characters: dict[str, str]) -> re.Pattern[str]:
    return re.compile(f"[{''.join(characters)}]")


_TO_CHINESE, _TO_WESTERN = _any_of(_CHINESE), _any_of(_WESTERN)
_HTML_ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_INVISIBLE = re.compile(
    f"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    f"\ud800-\udfff{MASK}{JOINER}]"
)
# Wide punctuation carries its own space, which narrow punctuation needs beside it.
_WIDE_SPACE = re.compile(r"[，。、；：？！）](?=[^\W\d]|[“（])|[，。、；？！](?=\d)|\w(?=（)")
_WIDE = re.compile("[，。、；：？！（）]")
# The comma of 3，900亿 and of 1，000, but not that of the list 100，200
_WIDE_SEPARATOR = re.compile(
    r"，(?<=\d，)(?<!\d{4}，)(?=0\d\d(?!\d)|\d{3}(?:，000|[ ]?[万亿多余元美欧英]))"
)
_SPACE_BY_HAN = re.compile(f" (?:(?=[{HAN}])|(?<=[{HAN}] ))")


def is_unspaced(language: str) -> bool:
    """Whether the language is written without spaces, and with wide punctuation."""
    return language in ("zh", "ja")


def normalize(line: str, language: str) -> str:
    """Decode HTML entities, fold widths, drop invisible characters and make spaces single.

    Outside Chinese and Japanese, wide punctuation becomes narrow and quotes become straight.
    """
    if "&" in line:
        line = _HTML_ENTITY.sub(_decode, line)
    if not line.isprintable() or MASK in line or JOINER in line:
        line = _INVISIBLE.sub("", line)
    if not line.isascii():
        line = unicodedata.normalize("NFC", line)
        if is_unspaced(language):
            line = _TO_CHINESE.sub(lambda match: _CHINESE[match[0]], line)
            line = _WIDE_SEPARATOR.sub(",", line)
        else:
            if _WIDE.search(line):
                line = _WIDE_SPACE.sub(r"\g<0> ", line)
            line = _TO_WESTERN.sub(lambda match: _WESTERN[match[0]], line)
    if "  " in line or not line.isprintable():
        return " ".join(line.split())
    return line.strip()


def normalize_tokens(line: str, language: str) -> str:
    """`normalize` for a tokenized line, whose tokens keep their places: links may refer to them."""
    if normalize(line, language) == line:
        return line
    tokens = split_tokens(line)
    return " ".join(normalize(token, language).replace(" ", "") or _BLANK for token in tokens)


def close_up(line: str) -> str:
    """A normalised line without the spaces next to Chinese characters, as in `2013 年 10 月`."""
    return _SPACE_BY_HAN.sub("", line) if " " in line else line


def _decode(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#"):
        return html.unescape(f"&{name};")
    return html.entities.html5.get(f"{name};", entity[0])
