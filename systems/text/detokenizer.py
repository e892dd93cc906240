"""Tokens back to ordinary text."""

import re
from collections.abc import Sequence

from systems.text.normalizer import HAN, JOINER, UNSPACED, WESTERN_MARKS, is_unspaced
from systems.text.tokenizer import (
    CLITICS,
    CLOSERS,
    ELIDING_LANGUAGES,
    ELISIONS,
    OPENERS,
    TSHEG,
    direct_quotes,
)

_NARROW = str.maketrans(WESTERN_MARKS)
_UNESCAPE = str.maketrans("＜｜［", "<|[", JOINER)
_WORD_END = re.compile(f"[^\\W{UNSPACED}]")
_WORD_START = re.compile(f"[^\\W{UNSPACED}]|\\.[A-Za-z]")
_SMALL_FIGURES = frozenset("²³₂₃")
_FRACTIONS = frozenset("¼½¾")
_HAN = re.compile(f"[{HAN}]")


def detokenize(tokens: Sequence[str], language: str) -> str:
    """Join tokens by the conventions of the language. Quotes keep the shape that they have."""
    if is_unspaced(language):
        return _join_unspaced(tokens)
    tokens = [token if token.isascii() else token.translate(_NARROW) for token in tokens]
    roles = direct_quotes(
        [token.lower().replace("’", "'") if len(token) > 1 else token for token in tokens]
    )
    pieces, before = [], ""
    for token, role in zip(tokens, roles, strict=True):
        if role == "." and _is_abbreviation(before):
            continue
        if before and not _touch(before, role, language):
            pieces.append(" ")
        pieces.append(token.strip(JOINER))
        before = role
    return "".join(pieces)


def _is_abbreviation(token: str) -> bool:
    return token.endswith(".") and token[-2:-1].isalpha()


def _touch(left: str, right: str, language: str) -> bool:
    if left.endswith((JOINER, TSHEG)) or right.startswith(JOINER) or left in OPENERS:
        return True
    if right in _SMALL_FIGURES:
        return left[-1].isalnum()
    if right in _FRACTIONS:
        return left[-1].isdigit()
    if right in CLOSERS:
        return not (left == right == "”" or (language == "fr" and right in ";:?!%"))
    if language == "en" and right in CLITICS:
        return True
    if language in ELIDING_LANGUAGES and left in ELISIONS:
        return True
    return bool(_HAN.match(right) and _HAN.match(left))


def _join_unspaced(tokens: Sequence[str]) -> str:
    """Only words in other scripts, and numbers, are kept apart by spaces."""
    pieces, before = [], ""
    for token in tokens:
        if _WORD_END.match(before[-1:]) and _WORD_START.match(token):
            pieces.append(" ")
        pieces.append(token)
        before = token
    return "".join(pieces).translate(_UNESCAPE)
