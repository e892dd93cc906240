"""The rules of layout that the CWMT organisers' checker enforces, which reads line by line."""

import re
from collections.abc import Iterator, Set

from sgm.check.findings import Finding
from sgm.markup import Tag
from sgm.writers import DECLARATION, MIN_DESCRIPTION_BYTES, description_size

_HEAD = (
    DECLARATION,
    '<tstset setid="..." srclang="..." trglang="...">',
    '<system site="..." sysid="...">',
)
_DOCUMENT = '<DOC docid="..." sysid="...">'


def cwmt_faults(text: str, tags: list[Tag], damaged: Set[int | None]) -> Iterator[Finding]:
    """The `damaged` lines have faults of structure, which are not told again as ones of layout."""
    lines = text.split("\n", len(_HEAD)) + [""] * len(_HEAD)
    for number, (form, line) in enumerate(zip(_HEAD, lines, strict=False), 1):
        if not _has_form(line, form):
            yield Finding(f"line {number} must be {form}", number)
    document = next((tag for tag in tags if tag.name == "doc"), None)
    if not (document and _has_form(document.spelling, _DOCUMENT)):
        yield Finding(f"the first document must open with {_DOCUMENT}", document and document.line)
    for tag in tags:
        if tag.name == "system" and tag.content is not None:
            yield from _description_faults(tag.content, tag.line)
        elif tag.content is not None and not (tag.line in damaged or _is_one_line(text, tag)):
            yield Finding('write the segment on one line, as <seg id="...">text</seg>', tag.line)


def _description_faults(content: str, line: int) -> Iterator[Finding]:
    _, bracket, counted = content.rpartition(">")
    if (size := description_size(counted)) < MIN_DESCRIPTION_BYTES:
        where = " after its last unescaped >" if bracket else ""
        yield Finding(
            f"the description has {size} bytes{where} and needs {MIN_DESCRIPTION_BYTES}", line
        )


def _has_form(text: str, form: str) -> bool:
    """As for the organisers, further attributes may follow those of the form."""
    pattern = re.escape(form).replace(re.escape("..."), r'[^"\r\n]*+')
    return bool(re.match(r"\s*" + pattern.replace('">', '"(?: .*")?>'), text))


def _is_one_line(text: str, tag: Tag) -> bool:
    content = tag.content or ""
    return "\n" not in content and text.startswith(f"</{tag.name}>", tag.end + len(content))
