"""A user's terms and their translations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sgm import InputError, read_lines
from systems.step import InputFile


def read_glossary(file: InputFile) -> Iterator[tuple[str, str]]:
    """The entries of a file of `term<TAB>translation` lines, where `# ` starts a comment."""
    for number, line in enumerate(read_lines(file.path, file.encoding), start=1):
        if not line.strip() or line.startswith("# "):
            continue
        columns = [column.strip() for column in line.strip().split("\t") if column.strip()]
        if len(columns) != 2:
            message = "write a term, a tab and its translation; another translation gets a new line"
            raise InputError(message, file.path, number)
        yield columns[0], columns[1]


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
