"""Normalised text to tokens that keep their case.

Every character but the spaces goes into exactly one token, where it may change its shape (quotes
get a direction) or gain a `JOINER`. So a token's place in the line follows from the `width`s.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import regex

from systems.text.normalizer import CHINESE_MARKS, HAN, JOINER, MASK, UNSPACED, is_unspaced

Segment = Callable[[Sequence[str]], list[list[str]]]
"""Cuts each of many runs of Chinese characters into words."""

OPENERS = frozenset("([{“‘$£€¥#¿¡")
"""Marks that are written against the next word unless they say otherwise."""
CLOSERS = frozenset(".,;:!?%)]}”’،؛؟।")
"""Marks that are written against the word before them."""
CLITICS = frozenset(["'s", "'m", "'d", "'re", "'ve", "'ll", "n't"])
ELISIONS = frozenset(["c'", "d'", "j'", "l'", "m'", "n'", "s'", "t'", "qu'", "un'", "dell'"])
ELIDING_LANGUAGES = ("fr", "it", "ca")
TSHEG = "\u0f0b"
"""Ends a Tibetan syllable, which is a token."""

_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|Inc|Ltd|Co|Corp|Bros|"
    "Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Ph\\.D|Mme|Mlle|mrs?|dr|etc|vs|approx"
)
_LETTER = rf"[\w\u180e--[{UNSPACED}]]"
_WORD = rf"{_LETTER}+(?:(?:[.'&]|(?<=\d),(?=\d)){_LETTER}+)*{TSHEG}?"
_TOKEN = regex.compile(
    rf"(?:(?:{_ABBREVIATIONS}|[A-HJ-Z]|\p{{L}}(?:\.\p{{L}}){{1,5}})\.(?![\w.]))"
    rf"|{_WORD}|\.\.\.|\S",
    regex.V1,
)
_UNSPACED_TOKEN = regex.compile(
    rf"([{HAN}]+)|([\u3041-\u309f]+|[\u30a1-\u30ff]+|{_WORD}|—+|…+|\.\.\.|\S)", regex.V1
)
_CLITIC = regex.compile(r"(?i)(.+?)(n't|'(?:s|m|d|re|ve|ll))")
_RESERVED = regex.compile(r"(?i)</?s>|<unk>|\|\|\||\[.*\]")
_ESCAPES = str.maketrans("<|[", "＜｜［")
_TO_WIDE = CHINESE_MARKS | {".": "。"}


@dataclass(frozen=True)
class Tokenizer:
    """The tokens of one language. A `MASK` is always a token by itself."""

    language: str
    segment: Segment | None = None
    """Without it, each Chinese character is a token."""
    at_spaces: bool = False
    """Split at spaces only, so that punctuation and contractions stay attached."""

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        """The tokens of each line. Segmenters are fastest on many lines at once."""
        if self.at_spaces:
            return [_split_at_spaces(line, self.language) for line in lines]
        if is_unspaced(self.language):
            return _split_unspaced(lines, self.segment)
        return [_split_spaced(line, self.language) for line in lines]


def width(token: str) -> int:
    """The number of characters of the line that the token holds."""
    return len(token) - token.count(JOINER)


def direct_quotes(tokens: list[str]) -> list[str]:
    """Make each straight double quote close an open quotation, or else open one."""
    if '"' not in tokens:
        return tokens
    directed, is_open = [], False
    for position, token in enumerate(tokens, start=1):
        if token == '"':
            token = "”" if is_open or position == len(tokens) else "“"
        if token in ("“", "”"):
            is_open = token == "“"
        directed.append(token)
    return directed


def _split_at_spaces(line: str, language: str) -> list[str]:
    tokens: list[str] = []
    for chunk in line.split():
        if MASK in chunk:
            tokens += _split_chunk(chunk, language)
        else:
            tokens.append(chunk.translate(_ESCAPES) if _RESERVED.fullmatch(chunk) else chunk)
    return tokens


def _split_unspaced(lines: Sequence[str], segment: Segment | None) -> list[list[str]]:
    pieces = [_UNSPACED_TOKEN.findall(line) for line in lines]
    runs = [run for line in pieces for run, _ in line if run]
    words = iter(segment(runs) if segment else map(list, runs))
    segmented = []
    for line in pieces:
        tokens: list[str] = []
        for run, other in line:
            if run:
                tokens += next(words)
            elif other == "." and tokens and tokens[-1][-1] in f"0123456789{MASK}":
                tokens.append(other)
            else:
                tokens.append(_TO_WIDE.get(other, other))
        segmented.append(direct_quotes(tokens))
    return segmented


def _split_spaced(line: str, language: str) -> list[str]:
    tokens: list[str] = []
    for chunk in line.split():
        if chunk.isalpha() and chunk.isascii():
            tokens.append(chunk)
        else:
            tokens += _split_chunk(chunk, language)
    if tokens and len(tokens[-1]) == 2 and tokens[-1][1] == ".":
        tokens[-1:] = tokens[-1] if tokens[-1][0].isalpha() else tokens[-1:]  # no initial: plan B.
    return direct_quotes(tokens)


@lru_cache(maxsize=1 << 16)
def _split_chunk(chunk: str, language: str) -> tuple[str, ...]:
    """The tokens of what stands between two spaces."""
    if language == "en" and chunk.lower() in CLITICS:
        return (chunk,)
    pieces = _TOKEN.findall(chunk)
    if language == "en" and pieces[-2:] == ["'", "s"] and len(pieces) > 2:
        pieces[-2:] = ["'s"]
    neighbours = zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False)
    return tuple(
        chain.from_iterable(
            _split_word(piece, language) if _is_word(piece) else [_mark(before, piece, after)]
            for before, piece, after in neighbours
        )
    )


def _is_word(piece: str) -> bool:
    return piece[:1].isalnum() or piece == MASK or (len(piece) > 1 and piece != "...")


def _split_word(word: str, language: str) -> list[str]:
    if "'" not in word:
        return [word]
    if language == "en" and (contraction := _CLITIC.fullmatch(word)):
        return list(contraction.groups())
    cut = word.index("'") + 1
    if language in ELIDING_LANGUAGES and word[:cut].lower() in ELISIONS:
        return [word[:cut], word[cut:]]
    return [word]


def _mark(before: str, mark: str, after: str) -> str:
    """A mark as a token that says how it was spaced, wherever the detokenizer cannot know."""
    if mark in "\"'":
        if not before and not after:
            return mark if mark == '"' else "’"
        opens = not before or (not _is_word(before) and (_is_word(after) or after in OPENERS))
        mark = {'"': "”“", "'": "’‘"}[mark][opens]
    if mark in CLOSERS and not _is_word(after):
        return mark
    if mark in OPENERS and not (_is_word(before) or before in CLOSERS):
        return mark
    joins_left = bool(before) and before not in OPENERS
    joins_right = bool(after) and after not in CLOSERS
    return JOINER * joins_left + mark + JOINER * joins_right
