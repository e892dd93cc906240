"""A whole campaign file as text, in the encoding that it declares."""

import codecs
import re
from pathlib import Path

from sgm.errors import InputError
from sgm.lines import BOM, display_name, read_blocks, require_encoding, undecodable

MAX_FILE_SIZE = 512 << 20

_DECLARATION = re.compile(rb"""\s*<\?xml[^<>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
# The first bytes of XML that settle its encoding (appendix F of the XML specification).
_SIGNATURES = {
    start.encode(encoding): encoding
    for encoding in ("utf-8", "utf-16-le", "utf-16-be")
    for start in (f"{BOM}<?xml", "<?xml")
    if (encoding, start) != ("utf-8", "<?xml")
}
# How zip, RAR, 7z, gzip, PDF and Office files begin.
_NOT_TEXT = (
    b"PK\x03\x04",
    b"Rar!\x1a",
    b"7z\xbc\xaf\x27\x1c",
    b"\x1f\x8b",
    b"%PDF-",
    b"\xd0\xcf\x11\xe0",
)


def read_bytes(path: Path | str) -> bytes:
    """The whole file, unpacked. One over `MAX_FILE_SIZE` is refused, as is an archive."""
    blocks, size = [], 0
    for block in read_blocks(path):
        size += len(block)
        if size > MAX_FILE_SIZE:
            message = f"a set may have at most {MAX_FILE_SIZE >> 20} MB; split the file"
            raise InputError(message, display_name(path))
        blocks.append(block)
    if (data := b"".join(blocks)).startswith(_NOT_TEXT):
        message = "is an archive or a document, not text; unpack it, or save it as plain text"
        raise InputError(message, display_name(path))
    return data


def declared_encoding(data: bytes) -> str | None:
    """The encoding that an XML file states."""
    for signature, encoding in _SIGNATURES.items():
        if data.startswith(signature):
            return encoding
    declaration = _DECLARATION.match(data.removeprefix(BOM.encode("gb18030")))
    return declaration[1].decode() if declaration else None


def decode(data: bytes, name: str, encoding: str) -> str:
    """The text in its declared encoding, or else in `encoding`, without a leading BOM."""
    declared = declared_encoding(data)
    encoding = declared or encoding
    require_encoding(encoding, name)
    # Files that declare GB2312 or GBK often use more of GB18030, which extends both.
    codec = "gb18030" if codecs.lookup(encoding).name in ("gb2312", "gbk") else encoding
    try:
        return data.decode(codec).lstrip(BOM)
    except UnicodeError as error:
        if declared:
            cure = "name its real encoding in the XML declaration"
            raise undecodable(error, encoding, name, cure=cure) from None
        raise undecodable(error, encoding, name) from None
