"""What an alignment says of a span: its translation, and how that lies among its neighbours."""

from metrics.jit import inline, leaf
from systems.rules.index import UNALIGNED, Index, Side
from systems.rules.orientation import orientation_of

NOWHERE = 1 << 31


@inline
def project(side: Side, alignment: int, start: int, end: int) -> tuple[int, int]:
    """The least span on the other side that holds all the links of a span. Empty if it has none."""
    low, high = NOWHERE, UNALIGNED
    for position in range(start, end):
        token = side.tokens[position, alignment]
        low, high = min(low, token.low), max(high, token.high)
    return low, high + 1


@leaf
def translation(index: Index, alignment: int, start: int, end: int) -> tuple[int, int]:
    """The target span of a source span if no link leaves the two (Och and Ney 2004), else empty."""
    low, high = project(index.source, alignment, start, end)
    for position in range(low, high):
        token = index.target.tokens[position, alignment]
        if token.low < start or token.high >= end:
            return 0, 0
    return (low, high) if low < high else (0, 0)


@inline
def is_aligned(side: Side, alignment: int, position: int) -> bool:
    return bool(side.tokens[position, alignment].high != UNALIGNED)


@leaf
def orientations(
    index: Index, alignment: int, start: int, end: int, low: int, high: int
) -> tuple[int, int]:
    """How a phrase pair lies to what precedes it in the target, and how what follows lies to it."""
    before, after = low - 1, high
    while not is_aligned(index.target, alignment, before):
        before -= 1
    while not is_aligned(index.target, alignment, after):
        after += 1
    previous, following = (
        index.target.tokens[before, alignment],
        index.target.tokens[after, alignment],
    )
    if previous.high < start:
        backward = _step(index, alignment, previous.high + 1, start, low, True)
    else:
        backward = _step(index, alignment, end, previous.low, low, False)
    if following.low >= end:
        forward = _step(index, alignment, end, following.low, after, True)
    else:
        forward = _step(index, alignment, following.high + 1, start, after, False)
    return backward, forward


@leaf
def _step(index: Index, alignment: int, start: int, end: int, done: int, rightward: bool) -> int:
    """The orientation of a step over source words, when the target is written up to `done`."""
    _, latest = project(index.source, alignment, start, end)
    return orientation_of(rightward, latest == 0, start <= end and latest <= done)
