"""A user's terms and their translations."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sgm import InputError, read_lines
from systems.step import InputFile
from systems.text.splitter import CHINESE_WORD

MAX_LINE = 2000


def read_glossary(file: InputFile) -> list[tuple[str, str]]:
    """The entries of a file of `term<TAB>translation` lines, where `# ` starts a comment."""
    entries = []
    for number, line in enumerate(read_lines(file.path, file.encoding), start=1):
        if not line.strip() or line.startswith("# "):
            continue
        if len(line) > MAX_LINE:
            message = f"the line has over {MAX_LINE:,} characters; give one term a line"
            raise InputError(message, file.path, number)
        cells = next(csv.reader([line.replace("\r", " ")], csv.excel_tab))
        columns = [cell.strip() for cell in cells if cell.strip()]
        if len(columns) != 2:
            message = "write a term, a tab and its translation; another translation gets a new line"
            raise InputError(message, file.path, number)
        entries.append((columns[0], columns[1]))
    return entries


def oriented(entries: list[tuple[str, str]], source: str, target: str) -> list[tuple[str, str]]:
    """The entries with the source first. Between Chinese and English, their script tells."""
    if {source, target} != {"zh", "en"}:
        return entries
    first, second = (
        sum(bool(CHINESE_WORD.search(entry[side])) for entry in entries) for side in (0, 1)
    )
    swapped = second > first if source == "zh" else first > second
    return [(right, left) for left, right in entries] if swapped else entries


class Glossary:
    """Finds terms in a line, whatever their case."""

    def __init__(self, entries: Iterable[Sequence[str]]) -> None:
        self._translations: defaultdict[str, list[str]] = defaultdict(list)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for term, translation in entries:
            self._translations[term.lower()].append(translation)
            self._lengths[term[:1].lower()].add(len(term))

    @property
    def terms(self) -> Iterable[str]:
        return self._translations.keys()

    def find(self, line: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and translation of each occurrence, inside words too."""
        for start, character in enumerate(line if self._lengths else ""):
            for length in sorted(self._lengths.get(character.lower(), ())):
                if start + length <= len(line):
                    term = line[start : start + length].lower()
                    for translation in self._translations.get(term, ()):
                        yield start, start + length, translation
