"""Text as a sequence of units, the pieces that no segmentation cuts.

A unit is one character, or a whole Latin word, number, URL or `$placeholder`. A segmentation is
an array of breaks, in which `breaks[i]` says that a word starts at unit `i`.
"""

import re
import sys
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.arrays import Flags, Ints, Longs

Breaks = Flags
Symbols = NDArray[np.uint32]

# A symbol holds a unit's kind in its low bits, and which one of that kind it is in the rest.
EDGE, PUNCTUATION, HAN, NUMERAL, DATE, NUMBER, LATIN, MARK = range(8)
KIND_BITS = 3
KIND_MASK = 2**KIND_BITS - 1
MARGIN = 2
"""So many `EDGE` units stand before and after each line, so no feature sees another line."""

_SPACE = 1 << KIND_BITS | EDGE
_UNSEEN = 2**32 - 1
_SYMBOLS = np.full(sys.maxunicode + 1, _UNSEEN, np.uint32)
"""The symbol of each character, filled in when it is first met."""
_LETTER = "A-Za-z_À-ÖØ-öø-ɏ\u0300-\u036fΆ-ԯḀ-ỿＡ-Ｚａ-ｚ"
_WHOLE = re.compile(
    rf"""
    [$\d{_LETTER}] (?: (?<!\$) | (?=[{_LETTER}]) ) [\d{_LETTER}]*+
    (?: (?<=[a-z]) :// [!#-&*-;=?-Z_a-z~]* [\d/A-Za-z]       # https://example.org/a?b=1
      | (?: [.．] | (?<=[{_LETTER}]) ['’@-] ) [\d{_LETTER}]++   # 3.5  os.path  e-mail
      | (?<=\d) (?: ,\d{{3}}(?!\d) | ·\d++ | [%％] )           # 1,000  ３·５  20%
    )*+
    """,
    re.VERBOSE,
)


class Units(NamedTuple):
    """A batch of lines, end to end."""

    text: str
    starts: Longs
    """Where each unit starts in `text`."""
    symbols: Symbols
    spaced: Breaks
    """The breaks that white space and line ends make. In segmented text they are the answer."""

    @property
    def inner(self) -> Flags:
        """Which units belong to a line and not to a margin."""
        return np.asarray(self.symbols != EDGE)


def encode(lines: Sequence[str]) -> Units:
    """The units of `lines`."""
    margin = "\n" * MARGIN
    text = margin + "".join([line.replace("\n", " ") + margin for line in lines])
    symbols = _character_symbols(text)
    blank = symbols & KIND_MASK == EDGE
    after_blank = np.concatenate(([True], blank[:-1]))
    starts_unit = (symbols != _SPACE) & ((symbols & KIND_MASK != MARK) | after_blank)
    for whole in _WHOLE.finditer(text):
        start, end = whole.span()
        symbols[start] = _shape(whole[0])
        starts_unit[start + 1 : end] = False
    starts = np.flatnonzero(starts_unit)
    return Units(text, starts, symbols[starts], (blank | after_blank)[starts])


def words(units: Units, breaks: Breaks) -> list[list[str]]:
    """The words of each line."""
    spaced = np.insert(_code_points(units.text), units.starts[breaks], ord(" "))
    lines = spaced.tobytes().decode("utf-32-le", "surrogatepass").split("\n")
    return [line.split() for line in lines[MARGIN:-1:MARGIN]]


def word_lengths(breaks: Breaks) -> Ints:
    """The length in units of the word that starts at each unit, or 0."""
    starts = np.flatnonzero(breaks)
    lengths = np.zeros(len(breaks), np.int32)
    lengths[starts[:-1]] = np.diff(starts)
    return lengths


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def _character_symbols(text: str) -> Symbols:
    points = _code_points(text)
    if len(unseen := points[_SYMBOLS[points] == _UNSEEN]):
        unseen = np.unique(unseen)
        _SYMBOLS[unseen] = [_symbol(chr(point)) for point in unseen.tolist()]
    return _SYMBOLS[points]


def _symbol(character: str) -> int:
    """Full-width and half-width forms have the same symbol."""
    if character.isspace():
        return EDGE if character == "\n" else _SPACE
    category = unicodedata.category(character)
    if character in "〇○零一二两三四五六七八九十百千万亿":
        kind = NUMERAL
    elif character in "年月日时分秒":
        kind = DATE
    elif category[0] == "M" or category == "Cf":
        kind = MARK
    else:
        kind = HAN if category == "Lo" else PUNCTUATION
    return ord(unicodedata.normalize("NFKC", character)[0]) << KIND_BITS | kind


def _shape(whole: str) -> int:
    """Numbers differ only in length (1998年 is a word, 10 年 two); so do letters and words."""
    if whole[0].isdecimal():
        return (min(len(whole), 5) if whole.isdecimal() else 0) << KIND_BITS | NUMBER
    return min(len(whole), 2) << KIND_BITS | LATIN
