"""Telling Chinese text by its characters."""

import re

HAN = "[\u3400-\u9fff]"
_HAN_RUN = re.compile(f"{HAN}+")
_KANA_RUN = re.compile("[\u3040-\u30ff]+")
_ALPHABETIC_WORD = re.compile("[^\\W\\d_\u3040-\u30ff\u3400-\u9fff]+")


def count_han(text: str) -> int:
    return 0 if text.isascii() else sum(map(len, _HAN_RUN.findall(text)))


def count_words(text: str) -> int:
    """Runs of letters, other than those of Chinese and Japanese."""
    return len(_ALPHABETIC_WORD.findall(text))


def is_mostly_han(text: str) -> bool:
    """True of Chinese, and of Japanese."""
    han = count_han(text)
    return han > 0 and han > count_words(text)


def is_chinese(text: str) -> bool:
    return is_mostly_han(text) and 20 * len(_KANA_RUN.findall(text)) < count_han(text)
