"""The nesting of a file's tags: which elements are around each segment."""

from collections.abc import Iterable, Iterator

from sgm.errors import InputError, OnFault
from sgm.markup import Tag

MAX_DEPTH = 100
SETS = ("srcset", "refset", "tstset")
WMT_SIDES = ("src", "ref", "hyp")
# These must be closed. SGML may leave `p` open, and metadata may hold anything.
_STRUCTURE = {"mteval", "dataset", "collection", "doc", *SETS}

# The open elements, by name.
Ancestors = dict[str, Tag]


def nest(tags: Iterable[Tag], path: str, on_fault: OnFault) -> Iterator[tuple[Tag, Ancestors, int]]:
    """Each segment and system description, its ancestors, and its number within its document.

    The ancestors are the same dict for as long as they do not change.
    """
    position = 0
    stack: list[Tag] = []
    ancestors: Ancestors | None = None
    for tag in tags:
        if tag.content is not None:
            if ancestors is None:
                ancestors = {element.name: element for element in stack}
            position += 1
            yield tag, ancestors, position
            continue
        ancestors = None
        if tag.closes:
            _close(stack, tag, on_fault)
            continue
        if stack and tag.name == stack[-1].name == "p":
            stack.pop()
        elif _is_structure(tag, stack):
            position = 0
            if (depth := _depth(stack, tag.name)) is not None:
                _abandon(stack, depth, f"before line {tag.line}", on_fault)
        stack.append(tag)
        if len(stack) > MAX_DEPTH:
            message = f"elements are nested over {MAX_DEPTH} deep; close those left open"
            raise InputError(message, path, tag.line)
    _abandon(stack, 0, "before the end: the file is truncated; get a whole copy", on_fault)


def _is_structure(tag: Tag, stack: list[Tag]) -> bool:
    in_dataset = bool(stack) and stack[0].name == "dataset"
    return tag.name in _STRUCTURE or (in_dataset and tag.name in WMT_SIDES)


def _depth(stack: list[Tag], name: str) -> int | None:
    return next((i for i in reversed(range(len(stack))) if stack[i].name == name), None)


def _close(stack: list[Tag], tag: Tag, on_fault: OnFault) -> None:
    depth = _depth(stack, tag.name)
    if depth is not None:
        _abandon(stack, depth + 1, f"before line {tag.line}", on_fault)
        stack.pop()
    elif tag.name == "seg" or _is_structure(tag, stack):
        on_fault(f"</{tag.name}> closes nothing; restore or mend its start tag", tag.line)


def _abandon(stack: list[Tag], depth: int, when: str, on_fault: OnFault) -> None:
    """Drop the elements from `depth` inwards, and report the innermost that needed an end tag."""
    for tag in reversed(stack[depth:]):
        if _is_structure(tag, stack):
            on_fault(f"<{tag.name}> has no </{tag.name}> {when}", tag.line)
            break
    del stack[depth:]
