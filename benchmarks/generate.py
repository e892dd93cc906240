"""`python -m benchmarks.generate FOLDER`: a data folder of made-up text, for the task ce-news.

The words of `language.py` are spelt in syllables and in Chinese, with names, numbers and commas.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import typer
from pypinyin.phrases_dict import phrases_dict

from benchmarks.language import END, source_text, target_text
from systems.arrays import Ints
from systems.threads import batches

WORDS_PER_SENTENCE = 24
_BATCH = 15_000
_PARALLEL, _MONOLINGUAL, _DEV, _TEST = range(4)
_SYLLABLES = [a + b + c for c in ("", "m") for a in "bfghkrstvw" for b in "aeiou"]
_CHARACTERS = [
    bytes([row, cell]).decode("gb2312") for cell in range(161, 255) for row in range(176, 215)
]
_CHINESE = [*_CHARACTERS[:200], *sorted(sorted(phrases_dict), key=len)]


def generate(
    folder: Path,
    pairs: int = 45_000,
    words: int = 0,
    dev: int = 1000,
    test: int = 1000,
    seed: int = 0,
) -> None:
    """--words are monolingual, and --dev and --test are numbers of segments."""
    parts = {
        _PARALLEL: (pairs, "parallel/news/text.en", "parallel/news/text.zh"),
        _MONOLINGUAL: (words // WORDS_PER_SENTENCE, "monolingual/text.en", None),
        _DEV: (dev, "ce-news/dev-ref.txt", "ce-news/dev-src.txt"),
        _TEST: (test, "ce-news/test-ref.txt", "ce-news/test-src.txt"),
    }
    for part, (sentences, target, source) in parts.items():
        if sentences:
            _write(folder / target, map(english, texts(sentences, seed, part)))
        if sentences and source:
            random = np.random.default_rng([seed, part])
            translated = (source_text(random, text) for text in texts(sentences, seed, part))
            _write(folder / source, map(chinese, translated))


def texts(sentences: int, seed: int = 0, part: int = _MONOLINGUAL) -> Iterator[Ints]:
    """Target text in batches. A smaller text is the start of a larger one."""
    for start, end in batches(sentences, _BATCH):
        yield target_text(np.random.default_rng([seed, part, start + 1]), end - start)


def english(words: Ints) -> str:
    lines = "".join(map(_english_word, words.tolist())).splitlines()
    return "".join(f"{line[0].upper()}{line[1:]}\n" for line in map(str.strip, lines))


def chinese(words: Ints) -> str:
    return "".join(map(_chinese_word, words.tolist()))


@cache
def _english_word(word: int) -> str:
    if word in (END, 1):
        return ".\n" if word == END else ","
    letters = _number(word) or _in_digits(word - 1, _SYLLABLES)
    return " " + (letters.title() if word > 2000 and word % 4 == 1 else letters)


@cache
def _chinese_word(word: int) -> str:
    if word in (END, 1):
        return "。\n" if word == END else "，"
    listed = _CHINESE[word] if word < len(_CHINESE) else _in_digits(word, _CHARACTERS)
    return _number(word) or listed


def _number(word: int) -> str:
    return str(word // 50) if word % 50 == 0 else ""


def _in_digits(number: int, digits: Sequence[str]) -> str:
    rest, digit = divmod(number - 1, len(digits))
    return digits[digit] + (_in_digits(rest, digits) if rest else "")


def _write(path: Path, pieces: Iterator[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)


if __name__ == "__main__":
    typer.run(generate)
