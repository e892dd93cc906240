"""How much text is decoded at once. The decoders' memory grows in step with it."""

from collections.abc import Iterable, Iterator

from sgm import InputError

MAX_CHARACTERS = 50_000
"""Of one segment."""
BLOCK_SEGMENTS = 1000
_USUAL_CHARACTERS = 300


def check_length(segment: str, path: str | None = None, line: int | None = None) -> None:
    if len(segment) > MAX_CHARACTERS:
        size = f"the segment {segment[:20]!r}... has over {MAX_CHARACTERS:,} characters"
        raise InputError(f"{size}, too many to translate; split it into sentences", path, line)


def in_blocks(
    segments: Iterable[str], path: str | None = None, size: int = BLOCK_SEGMENTS
) -> Iterator[list[str]]:
    """Runs of segments that are to share a grammar. `path` is the file whose lines they are."""
    block: list[str] = []
    characters = 0
    for line, segment in enumerate(segments, start=1):
        check_length(segment, path, line if path else None)
        block.append(segment)
        characters += len(segment)
        if len(block) == size or characters >= size * _USUAL_CHARACTERS:
            yield block
            block, characters = [], 0
    if block:
        yield block
