"""Well-formed XML. A parser stops at its first error, so each tag and text is tried alone."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from sgm.check.findings import Finding
from sgm.escaping import NOT_XML, escape
from sgm.markup import Tag

_NOT_NAMED_ESCAPE = re.compile(r"""&#\w{1,7};|&(?!(?:amp|lt|gt|quot|apos);)|[<>"']""")


def xml_faults(text: str, tags: list[Tag], named_only: bool, damaged: bool) -> Iterator[Finding]:
    """With `named_only`, a segment must write each of `& < > " '` as its named entity.

    The file as a whole is not parsed if it is known to be `damaged`.
    """
    mended, position = [], 0
    for tag in tags:
        if not tag.closes and (error := _error(tag.spelling[:-1].removesuffix("/") + "/>")):
            cure = "quote and escape each attribute, and give it once"
            yield Finding(f"<{tag.name}> is not well-formed ({error.message}); {cure}", tag.line)
            bare = re.sub(r"(?<=\w)\s.*?(?=/?>\Z)", _line_ends, tag.spelling, count=1, flags=re.S)
            mended += [text[position : tag.end - len(tag.spelling)], bare]
            position = tag.end
        if tag.content and (fault := _text_fault(tag.content, named_only and tag.name != "system")):
            yield Finding(fault, tag.line)
            mended += [text[position : tag.end], "\n" * tag.content.count("\n")]
            position = tag.end + len(tag.content)
    if not damaged and (error := _error("".join(mended) + text[position:])):
        yield Finding(f"not well-formed XML: {error.message}", error.line)


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _text_fault(content: str, named_only: bool) -> str | None:
    if found := NOT_XML.search(content):
        return f"XML cannot hold the character U+{ord(found[0]):04X}; remove it"
    if named_only:
        cures = (_cure(bare) for bare in dict.fromkeys(_NOT_NAMED_ESCAPE.findall(content)))
        return f"wrong escaping: write {listed}" if (listed := ", ".join(cures)) else None
    if error := _error(f"<seg>{content}</seg>"):
        return f"wrong escaping ({error.message}): write & as &amp;, < as &lt;, > as &gt;"
    return None


def _cure(bare: str) -> str:
    if len(bare) > 1:
        return f"{bare} as a character or a named entity"
    return f"{bare} as " + escape(bare, "\"'")


def _error(xml: str) -> Finding | None:
    """Expat opens no file or address, since it is given no handler for external entities."""
    try:
        expat.ParserCreate().Parse(xml, True)
    except expat.ExpatError as error:
        return Finding(expat.ErrorString(error.code), error.lineno)
    return None
