"""How much text is decoded at once. The decoders' memory grows in step with it."""

from collections.abc import Iterable, Iterator

from sgm import InputError

MAX_CHARACTERS = 50_000
"""Of one segment."""
_BLOCK_SEGMENTS, _BLOCK_CHARACTERS = 1000, 300_000


def check_length(segment: str, path: str | None = None, line: int | None = None) -> None:
    if len(segment) > MAX_CHARACTERS:
        size = f"the segment {segment[:20]!r}... has over {MAX_CHARACTERS:,} characters"
        raise InputError(f"{size}, too many to translate; split it into sentences", path, line)


def in_blocks(segments: Iterable[str], path: str | None = None) -> Iterator[list[str]]:
    """Runs of segments that are to share a grammar. `path` is the file whose lines they are."""
    block: list[str] = []
    characters = 0
    for line, segment in enumerate(segments, start=1):
        check_length(segment, path, line if path else None)
        block.append(segment)
        characters += len(segment)
        if len(block) == _BLOCK_SEGMENTS or characters >= _BLOCK_CHARACTERS:
            yield block
            block, characters = [], 0
    if block:
        yield block
