"""Reading segmented text."""

import re
import sys
from collections.abc import Sequence

from sgm import InputError, read_lines
from sgm.scripts import count_han
from systems.step import InputFile
from systems.text.batches import sample

_INSPECTED_LINES = 1000
_MOST_HAN_A_WORD = 4
"""On average. Segmented text has under 2, and raw text a whole clause."""
_TAGGED_WORD = re.compile(r"[^\x00-\x7f][/_][A-Za-z]{1,5}(?!\S)")
_TAGGED_CHARACTER = re.compile(r"\S\s+[BIMES](?:-\w+)?")


def read_segmented(file: InputFile, budget: int = sys.maxsize) -> list[str]:
    """The lines that are not blank, or an even sample of at most `budget` characters.

    Raises unless they are Chinese words with spaces between.
    """
    lines = sample(filter(str.strip, read_lines(file.path, file.encoding)), len, budget)
    inspected = lines[:: len(lines) // _INSPECTED_LINES + 1]
    text = "\n".join(inspected)
    chinese_words = sum(count_han(word) > 0 for word in text.split())
    if not chinese_words:
        fault = "has no Chinese text"
    elif 2 * len(_TAGGED_WORD.findall(text)) > chinese_words:
        fault = "has part-of-speech tags"
    elif 2 * sum(bool(_TAGGED_CHARACTER.fullmatch(line)) for line in inspected) > len(inspected):
        fault = "has a tagged character on each line"
    elif count_han(text) > _MOST_HAN_A_WORD * chinese_words:
        fault = "is not segmented"
    else:
        return lines
    cure = "give a sentence a line, with only spaces between its words, like 我们 是 学生 。"
    raise InputError(f"{fault}; {cure}", file.path)


def read_output(file: InputFile, gold: Sequence[str]) -> list[list[str]]:
    """The words of another segmenter's output, which must have the characters of `gold`."""
    numbered = enumerate(map(str.split, read_lines(file.path, file.encoding)), start=1)
    sentences = [(number, words) for number, words in numbered if words]
    for (number, words), line in zip(sentences, gold, strict=False):
        if "".join(words) != "".join(line.split()):
            message = "differs from the gold text in more than spaces; segment that text unchanged"
            raise InputError(message, file.path, number)
    if len(sentences) != len(gold):
        message = f"has {len(sentences)} lines of text, and the gold text {len(gold)}"
        raise InputError(f"{message}; segment all of that text", file.path)
    return [words for _, words in sentences]
