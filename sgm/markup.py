"""The tags and text of campaign SGML and XML.

Organisers' files are rarely well-formed, and a recovering XML parser deletes their text. Here
everything between `<seg>` and `</seg>` is text. No entity or DTD is ever loaded.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sgm.errors import OnFault
from sgm.lines import BOM

PADDING = " \t\r\n"

_MARKUP = re.compile(
    r"""<(?:(?P<slash>/?)(?P<name>[A-Za-z][\w:.-]*+)
            (?P<attributes>(?:[^<>=]++|=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|=)*+)>
          |(?P<skip>!--|!\[CDATA\[|\?)
          |(?P<entity>!ENTITY))""",
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_CDATA = "<![CDATA["
_SKIP_TO = {"!--": "-->", "![CDATA[": "]]>", "?": ">"}
# What ends the text of a segment or a system description: its end tag, or a sign that it has none.
_TEXT_END = {
    name: re.compile(
        rf"<(?:(?P<end>/{name}\s*+>)|(?P<cdata>!\[CDATA\[)|(?:seg|s)\s++id\s*+=|/(?:doc|hyp)>)",
        re.IGNORECASE,
    )
    for name in ("seg", "s", "system")
}
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ESCAPE = re.compile(r"&(amp|lt|gt|quot|apos|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


class Tag(NamedTuple):
    """A start or end tag. `name` and the attributes' names are in lower case.

    A segment or a system description is one tag, whose `content` is its text, still escaped.
    `end` is the position in the file after the tag's `spelling`.
    """

    name: str
    closes: bool
    attributes: dict[str, str]
    line: int
    spelling: str
    end: int
    content: str | None = None


def scan(text: str, on_fault: OnFault) -> Iterator[Tag]:
    """The tags of a file, in order. An empty element gives a start and an end tag."""
    position, counted, line = 0, 0, 1
    while found := _MARKUP.search(text, position):
        line += text.count("\n", counted, found.start())
        counted, position = found.span()
        if found["entity"]:
            on_fault("entity declarations are not supported; write their text in place", line)
        elif found["skip"]:
            position = text.find(_SKIP_TO[found["skip"]], position)
            if position < 0:
                on_fault(f"{found[0]} is never closed: the file is truncated or damaged", line)
                return
        else:
            name, empty = found["name"].lower(), found["attributes"].endswith("/")
            attributes = _attributes(found["attributes"].removesuffix("/"))
            content = None
            if not found["slash"] and name in _TEXT_END and (name != "s" or "id" in attributes):
                content = ""
                if not empty:
                    content, position = _content(text, position, name, line, on_fault)
            yield Tag(name, bool(found["slash"]), attributes, line, found[0], found.end(), content)
            if empty and content is None:
                yield Tag(name, True, {}, line, found[0], found.end())
    if (cut := text.find("<", position)) >= 0:
        line += text.count("\n", counted, cut)
        on_fault("the file ends inside a tag: it is truncated; get a whole copy", line)


def _attributes(text: str) -> dict[str, str]:
    """Of a repeated attribute the first counts, as in mteval."""
    attributes: dict[str, str] = {}
    for name, double, single, bare in _ATTRIBUTE.findall(text):
        attributes.setdefault(name.lower(), _unescape(double or single or bare))
    return attributes


def _content(text: str, start: int, name: str, line: int, on_fault: OnFault) -> tuple[str, int]:
    """The text of the element that opens at `start`, and the position after the element."""
    position = start
    while (found := _TEXT_END[name].search(text, position)) and found["cdata"]:
        position = text.find("]]>", found.end())
        if position < 0:
            position = len(text)
    if found and found["end"]:
        return text[start : found.start()], found.end()
    on_fault(f"<{name}> has no </{name}>: the file is truncated or damaged", line)
    end = found.start() if found else len(text)
    return text[start:end].partition("\n")[0], end


def plain_text(content: str) -> str:
    """An element's content as one line: unescaped once, with no padding around its lines."""
    pieces: list[str] = []
    position = 0
    while (start := content.find(_CDATA, position)) >= 0 and (
        end := content.find("]]>", start)
    ) > 0:
        pieces += _text(content[position:start]), content[start + len(_CDATA) : end]
        position = end + len("]]>")
    return one_line("".join(pieces) + _text(content[position:]))


def one_line(text: str) -> str:
    """The text without padding or a leading BOM, and with one space for each line break."""
    if "\n" in text or "\r" in text:
        lines = (line.strip(PADDING) for line in text.replace("\r", "\n").split("\n"))
        text = " ".join(filter(None, lines))
    return text.lstrip(PADDING + BOM).rstrip(PADDING)


def _text(escaped: str) -> str:
    """`<skipped>` is NIST's tag for a passage left untranslated, and is no text."""
    return _unescape(escaped.replace("<skipped>", ""))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    name = escape[1]
    if name in _ENTITIES:
        return _ENTITIES[name]
    code = int(name[2:], 16) if name[1] in "xX" else int(name[1:])
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else escape[0]
