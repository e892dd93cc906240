"""grow-diag-final-and (Koehn, Och and Marcu 2003): one alignment from those of both directions."""

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.align.links import Links, sorted_links
from systems.align.sampler import MAX_LENGTH, NULL
from systems.arrays import Flags, Ints, Longs, Shorts
from systems.corpus import Corpus


def symmetrize(source: Corpus, target: Corpus, forward: Shorts, backward: Shorts) -> Links:
    """`forward` has a link for each target position, and `backward` for each source position."""
    kept_forward, kept_backward = np.zeros(len(forward), bool), np.zeros(len(backward), bool)
    _keep_links(source.starts, target.starts, forward, backward, kept_forward, kept_backward)
    targets, their_sources = _positions(forward, kept_forward, target.starts, source.starts)
    sources, their_targets = _positions(backward, kept_backward, source.starts, target.starts)
    return sorted_links(np.append(their_sources, sources), np.append(targets, their_targets))


def _positions(links: Shorts, kept: Flags, starts: Longs, other: Longs) -> tuple[Ints, Ints]:
    positions = np.flatnonzero(kept)
    sentences = np.searchsorted(starts, positions, side="right") - 1
    return positions.astype(np.int32), (other[sentences] + links[positions]).astype(np.int32)


@kernel
def _keep_links(
    source_starts: Longs,
    target_starts: Longs,
    forward: Shorts,
    backward: Shorts,
    kept_forward: Flags,
    kept_backward: Flags,
) -> None:
    grid = np.zeros((MAX_LENGTH + 2, MAX_LENGTH + 2), np.bool_)
    for sentence in range(len(source_starts) - 1):
        source = slice(source_starts[sentence], source_starts[sentence + 1] - 1)
        target = slice(target_starts[sentence], target_starts[sentence + 1] - 1)
        if max(source.stop - source.start, target.stop - target.start) < MAX_LENGTH:
            _grow_diag_final_and(forward[target], backward[source], grid)
            _read_off(forward[target], grid.T, kept_forward[target])
            _read_off(backward[source], grid, kept_backward[source])
            _clear(grid, source.stop - source.start, target.stop - target.start)


@leaf
def _grow_diag_final_and(forward: Shorts, backward: Shorts, grid: Flags) -> None:
    """`grid[i + 1, j + 1]` is the link i-j. Its last column and row mark the aligned words."""
    for i, j in enumerate(backward):
        if j != NULL and forward[j] == i:
            _link(grid, i, j)
    grown = True
    while grown:
        grown = False
        for j, i in enumerate(forward):
            grown |= _grow(grid, i, j)
        for i, j in enumerate(backward):
            grown |= _grow(grid, i, j)
    for j, i in enumerate(forward):
        _add_lone(grid, i, j)
    for i, j in enumerate(backward):
        _add_lone(grid, i, j)


@inline
def _link(grid: Flags, i: int, j: int) -> None:
    grid[i + 1, j + 1] = grid[i + 1, -1] = grid[-1, j + 1] = True


@leaf
def _grow(grid: Flags, i: int, j: int) -> bool:
    """Add a link that touches another, if one of its words has none yet."""
    if i == NULL or j == NULL or (grid[i + 1, -1] and grid[-1, j + 1]):
        return False
    for row in range(i, i + 3):
        for column in range(j, j + 3):
            if grid[row, column]:
                _link(grid, i, j)
                return True
    return False


@inline
def _add_lone(grid: Flags, i: int, j: int) -> None:
    if i != NULL and j != NULL and not grid[i + 1, -1] and not grid[-1, j + 1]:
        _link(grid, i, j)


@leaf
def _read_off(links: Shorts, grid: Flags, kept: Flags) -> None:
    for position, link in enumerate(links):
        kept[position] = grid[position + 1, link + 1]


@leaf
def _clear(grid: Flags, rows: int, columns: int) -> None:
    for row in range(1, rows + 1):
        grid[row, -1] = False
        for column in range(1, columns + 1):
            grid[row, column] = False
    for column in range(1, columns + 1):
        grid[-1, column] = False
