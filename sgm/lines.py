"""Streaming readers of line files. Wherever a path is taken, `-` is standard input."""

import codecs
import gzip
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, cast

from sgm.errors import InputError

BOM = "\ufeff"
MAX_LINE_LENGTH = 10_000_000
_BLOCK_SIZE = 1 << 16

Encodings = str | Mapping[Any, str]
"""One encoding for all files, or one for each path."""


def read_lines(path: Path | str, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a file, without their ends or a leading BOM. A `.gz` file is unpacked.

    Only LF and CRLF end a line. The file is opened when the first line is asked for.
    """
    return decode_lines(read_blocks(path), display_name(path), encoding)


def encoding_of(path: Path | str, encodings: Encodings) -> str:
    return encodings if isinstance(encodings, str) else encodings[path]


def read_parallel(*paths: Path | str, encoding: Encodings = "utf-8") -> Iterator[tuple[str, ...]]:
    """The lines of line-parallel files, side by side.

    Unequal counts raise at the shorter end, unless only blank lines follow it.
    """
    rows = zip_longest(*(read_lines(path, encoding_of(path, encoding)) for path in paths))
    for complete, row in enumerate(rows):
        if None in row:
            counts, blank = [complete] * len(paths), True
            for rest in chain([row], rows):
                counts = [n + (line is not None) for n, line in zip(counts, rest, strict=True)]
                blank = blank and not any(line and line.strip() for line in rest)
            if blank:
                return
            raise unequal_counts(paths, counts)
        yield row


def unequal_counts(paths: Iterable[Path | str], counts: Iterable[int]) -> InputError:
    sizes = ", ".join(f"{path} has {n}" for path, n in zip(paths, counts, strict=True))
    return InputError(f"unequal line counts: {sizes}; each line needs its translation")


def display_name(path: Path | str) -> str:
    """What messages call the file."""
    return "<stdin>" if str(path) == "-" else str(path)


def read_blocks(path: Path | str) -> Iterator[bytes]:
    """The bytes of a file, unpacked if it ends in `.gz`. A pipe's come as soon as they arrive."""
    try:
        with _open(path) as stream:
            while block := stream.read1(_BLOCK_SIZE):
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        message = f"the gzip file is truncated or damaged ({error}); get a whole copy"
        raise InputError(message, path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", display_name(path)) from None


def _open(path: Path | str) -> AbstractContextManager[BufferedIOBase]:
    if str(path) == "-":
        return nullcontext(cast(BufferedIOBase, sys.stdin.buffer))
    return gzip.open(path) if str(path).lower().endswith(".gz") else Path(path).open("rb")


def decode_lines(blocks: Iterable[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    """Split any stream of bytes as `read_lines` does. Errors call the stream `name`."""
    return chain.from_iterable(_line_batches(blocks, name, encoding))


def _line_batches(blocks: Iterable[bytes], name: str, encoding: str) -> Iterator[list[str]]:
    decoder = _decoder(encoding, name)
    line, unfinished = 1, ""
    for block in chain(filter(None, blocks), [b""]):
        try:
            text = unfinished + decoder.decode(block, final=not block)
        except UnicodeError as error:
            raise undecodable(error, encoding, name, line) from None
        *lines, unfinished = text.split("\n")
        if len(text) > MAX_LINE_LENGTH:
            _refuse_long_lines([*lines, unfinished], name, line)
        if not block and unfinished.strip(BOM):
            if line == 1 and "\r" in unfinished.rstrip("\r"):
                raise InputError("lines end in a bare CR; save the file with LF or CRLF", name, 1)
            lines.append(unfinished)
        if "\r" in text or BOM in text:
            lines = [each.lstrip(BOM).rstrip("\r") for each in lines]
        line += len(lines)
        yield lines


def _refuse_long_lines(lines: list[str], name: str, first: int) -> None:
    for number, line in enumerate(lines, first):
        if len(line) > MAX_LINE_LENGTH:
            message = f"the line has over {MAX_LINE_LENGTH:,} characters; give one segment a line"
            raise InputError(message, name, number)


def _decoder(encoding: str, name: str) -> codecs.IncrementalDecoder:
    require_encoding(encoding, name)
    return codecs.getincrementaldecoder(encoding)()


def require_encoding(encoding: str, name: str) -> None:
    """Raise unless Python knows `encoding` as an encoding of text."""
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        message = f"unknown encoding {encoding!r}; usual ones are utf-8, gb18030 and utf-16"
        raise InputError(message, name) from None


def undecodable(
    error: UnicodeError,
    encoding: str,
    name: str,
    line: int = 1,
    cure: str = "name its encoding with --encoding, or a campaign's `encoding` or `encodings`",
) -> InputError:
    """The error for bytes that start at `line` and are not in `encoding`."""
    if isinstance(error, UnicodeDecodeError):
        before = error.object[: error.start]
        wide = error.encoding.startswith(("utf-16", "utf-32"))
        line += before.decode(error.encoding if wide else "latin-1", "replace").count("\n")
    message = f"not valid {encoding}; convert the whole file to UTF-8, or {cure}"
    return InputError(f"{message} (such as gb18030 or utf-16)", name, line)
