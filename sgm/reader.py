"""Reading the sets of a file of any dialect."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from sgm.decoding import decode, read_bytes
from sgm.errors import InputError, OnFault
from sgm.lines import decode_lines, display_name
from sgm.markup import one_line
from sgm.model import Document, Role, Segment, SegmentSet
from sgm.tagged import parse_tagged

MAX_SEGMENT_LENGTH = 1_000_000
MAX_SETS = 1000

_TAGGED_START = re.compile(
    r"\s*<(?:\?xml|!doctype|mteval|(?:src|ref|tst)set|dataset\s+id|doc\s+\w+\s*=|seg\s+id)", re.I
)
_SEGMENT_LINE = re.compile(r"^[ \t]*+<seg\s++id\s*+=", re.I | re.M)
_IWSLT_LINE = re.compile(r"\s*+([^\s\\]++)\\([0-9]++)\\(.*)")
_ARTICLES = {"source": "a source", "reference": "a reference", "output": "an output"}


def read_sets(path: Path | str, encoding: str = "utf-8") -> list[SegmentSet]:
    """Every set of a file, of which there is at least one. An XML declaration beats `encoding`."""
    name = display_name(path)

    def refuse(message: str, line: int | None) -> None:
        raise InputError(message, name, line)

    return parse_sets(decode(read_bytes(path), name, encoding), name, refuse)


def read_source(path: Path | str, encoding: str = "utf-8") -> SegmentSet:
    """The one source of a file."""
    return only(with_role(read_sets(path, encoding), "source"))


def read_references(path: Path | str, encoding: str = "utf-8") -> list[SegmentSet]:
    """The references of a file. Each may cover only some of the segments."""
    return with_role(read_sets(path, encoding), "reference")


def read_outputs(path: Path | str, encoding: str = "utf-8") -> list[SegmentSet]:
    """The system outputs of a file."""
    return with_role(read_sets(path, encoding), "output")


def with_role(sets: list[SegmentSet], role: Role) -> list[SegmentSet]:
    """Those of a file's sets that can play `role`. It is an error if none can."""
    chosen = [each for each in sets if each.role in (role, None)]
    if not chosen:
        found, wanted = _ARTICLES[str(sets[-1].role)], _ARTICLES[role]
        message = f"This is {found} set, where {wanted} set is needed"
        cure = "check the order of the files, or take its text with `campaign extract`"
        raise InputError(f"{message}; {cure}", sets[0].path)
    return chosen


def only(sets: list[SegmentSet]) -> SegmentSet:
    """The set of a file that should hold just one."""
    if len(sets) > 1:
        names = ", ".join(repr(each.name) for each in sets)
        message = f"holds {len(sets)} sets ({names}); pick one with `campaign extract --name`"
        raise InputError(message, sets[0].path)
    return sets[0]


def parse_sets(text: str, path: str, on_fault: OnFault) -> list[SegmentSet]:
    """The sets in the text of the file `path`. Faults that can be read past go to `on_fault`."""
    file = Path(path.removesuffix(".gz"))
    if _is_tagged(text, file):
        sets = parse_tagged(text, path, file.stem, on_fault)
    else:
        sets = _parse_lines(list(decode_lines([text.encode()], path)), path, file.stem, on_fault)
    if not sets:
        raise InputError("holds no segments; is it the right file, and complete?", path)
    if len(sets) > MAX_SETS:
        raise InputError(f"holds over {MAX_SETS} references or outputs; split the file", path)
    for segment in (segment for each in sets for segment in each.segments):
        if len(segment.text) > MAX_SEGMENT_LENGTH:
            message = f"the segment has over {MAX_SEGMENT_LENGTH:,} characters; split it"
            raise InputError(message, path, segment.line)
    return sets


def _is_tagged(text: str, file: Path) -> bool:
    """Plain text may start with `<`, as in `<unk>`, so that alone does not decide."""
    if _TAGGED_START.match(text):
        return True
    signs = (
        file.suffix.lower() in (".xml", ".sgm", ".sgml"),
        text.lstrip().startswith("<"),
        bool(_SEGMENT_LINE.search(text)),
    )
    return sum(signs) >= 2


def _parse_lines(lines: list[str], path: str, stem: str, on_fault: OnFault) -> list[SegmentSet]:
    if lines and "\0" in lines[0]:
        message = "has NUL bytes, so it is not text in this encoding; is it --encoding utf-16-le?"
        raise InputError(message, path, 1)
    numbered = sum("\\" in line and bool(_IWSLT_LINE.match(line)) for line in lines)
    if numbered and 2 * numbered >= sum(bool(line.strip()) for line in lines):
        return _parse_iwslt(lines, path, stem, on_fault)
    return [from_lines(lines, stem, path)] if lines else []


def from_lines(lines: Iterable[str], name: str, path: str = "") -> SegmentSet:
    """A plain-text set of these segments."""
    document = Document()
    segments = tuple(Segment(document, str(n), line, n) for n, line in enumerate(lines, 1))
    return SegmentSet(path or name, name, segments)


def _parse_iwslt(lines: list[str], path: str, stem: str, on_fault: OnFault) -> list[SegmentSet]:
    """A set for each paraphrase number, and a further one where a number is used again."""
    sets: dict[str, list[Segment]] = defaultdict(list)
    copies: Counter[tuple[str, str]] = Counter()
    for number, line in enumerate(lines, 1):
        if found := _IWSLT_LINE.match(line):
            sentence, paraphrase, text = found.groups()
            copies[sentence, paraphrase] += 1
            copy = copies[sentence, paraphrase]
            name = paraphrase if copy == 1 else f"{paraphrase}.{copy}"
            sets[name].append(Segment(Document(), sentence, one_line(text), number))
        elif line.strip():
            on_fault(r"the line is not of the form ID\01\text, as the others are", number)
    return [
        SegmentSet(path, name if len(sets) > 1 else stem, tuple(segments), "iwslt")
        for name, segments in sets.items()
    ]
