"""Normalised text to tokens that keep their case.

Every character but the spaces goes into exactly one token, where it may change its shape (quotes
get a direction) or gain a `JOINER`. So a token's place in the line follows from the `width`s.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice

import regex

from systems.text.memo import Memo
from systems.text.normalizer import CHINESE_MARKS, HAN, JOINER, MASK, UNSPACED, is_unspaced

Segment = Callable[[Sequence[str]], Iterable[Iterable[str]]]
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
_HAN_RUN = re.compile(f"([{HAN}]+)")
_UNSPACED_TOKEN = regex.compile(
    rf"[\u3041-\u309f]+|[\u30a1-\u30ff]+|{_WORD}|—+|…+|\.\.\.|\S", regex.V1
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

    def __call__(self, lines: Sequence[str]) -> list[str]:
        """Each line with a space between its tokens. Segmenters are fastest on many at once."""
        if self.at_spaces:
            return [" ".join(_split_at_spaces(line, self.language)) for line in lines]
        if is_unspaced(self.language):
            spaced = _split_unspaced(lines, self.segment)
        else:
            spaced = _split_spaced(lines, self.language)
        return [" ".join(direct_quotes(line.split())) if '"' in line else line for line in spaced]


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
            tokens.append(_chunk_memo(language)[chunk])
        else:
            tokens.append(chunk.translate(_ESCAPES) if _RESERVED.fullmatch(chunk) else chunk)
    return tokens


def _split_unspaced(lines: Sequence[str], segment: Segment | None) -> Iterator[str]:
    cut = list(map(_HAN_RUN.split, lines))
    runs = [run for pieces in cut for run in pieces[1::2]]
    words = map(" ".join, segment(runs) if segment else runs)
    for pieces in cut:
        pieces[::2] = map(_split_between_runs, pieces[::2])
        pieces[1::2] = islice(words, len(pieces) // 2)
        yield " ".join(filter(None, pieces))


@lru_cache(1 << 12)
def _split_between_runs(text: str) -> str:
    """The tokens of what stands between Chinese characters. Its marks become wide."""
    tokens: list[str] = []
    for token in _UNSPACED_TOKEN.findall(text):
        after_number = token == "." and tokens and tokens[-1][-1] in f"0123456789{MASK}"
        tokens.append(token if after_number else _TO_WIDE.get(token, token))
    return " ".join(tokens)


def _split_spaced(lines: Sequence[str], language: str) -> Iterator[str]:
    chunks = _chunk_memo(language)
    for line in lines:
        text = chunks.each(line)
        if text[-3:-2] in " " and text[-2:-1].isalpha() and text[-1] == ".":
            text = f"{text[:-1]} ."  # no initial: plan B.
        yield text


@cache
def _chunk_memo(language: str) -> Memo:
    return Memo(partial(_split_chunk, language))


def _split_chunk(language: str, chunk: str) -> str:
    """The tokens of what stands between two spaces."""
    if chunk.isascii() and chunk.removesuffix(",").isalpha():
        return chunk.replace(",", " ,")
    if language == "en" and chunk.lower() in CLITICS:
        return chunk
    pieces = _TOKEN.findall(chunk)
    if language == "en" and pieces[-2:] == ["'", "s"] and len(pieces) > 2:
        pieces[-2:] = ["'s"]
    tokens = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        tokens += _split_word(piece, language) if _is_word(piece) else [_mark(before, piece, after)]
    return " ".join(tokens)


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
