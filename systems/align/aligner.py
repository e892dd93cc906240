"""Aligning a corpus in both directions at once.

A large corpus is aligned a block at a time, so that memory does not grow with it. A sample of the
whole comes first. Each block then starts from all the links so far, and needs few sweeps.
"""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from math import ceil

import numpy as np

from systems.align.direction import Direction
from systems.align.links import Links, sorted_links
from systems.align.symmetrize import symmetrize
from systems.align.views import Spelling
from systems.corpus import Corpus, blocks_of
from systems.threads import Progress, silent

BLOCK_WORDS = 8_000_000
"""On both sides together."""
_SAMPLE_WORDS = 2_000_000
_FEWEST_SWEEPS, _MOST_SWEEPS = 7, 50


def align(
    source: Corpus,
    target: Corpus,
    view: str = "words",
    seed: int = 0,
    sweeps: int | None = None,
    threads: int = 1,
    progress: Progress = silent,
) -> Iterator[Links]:
    """The grow-diag-final-and links of each block's words. They do not depend on `threads`."""
    blocks = blocks_of(source, target, BLOCK_WORDS)
    with ThreadPoolExecutor(min(threads, 2)) as pool:
        aligner = _Aligner(source, target, view, seed, pool)
        if len(blocks) > 1:
            stride = ceil((len(source.words) + len(target.words)) / _SAMPLE_WORDS)
            aligner.align(source.sample(stride), target.sample(stride), None, 1, silent)
        for number, block in enumerate(blocks):

            def report(done: int, total: int, number: int = number) -> None:
                progress(100 * number + 100 * done // total, 100 * len(blocks))

            sides = source.part(block), target.part(block)
            links = aligner.align(*sides, sweeps, len(blocks), report)
            yield links.shifted(source.offset(block), target.offset(block))


class _Aligner:
    def __init__(self, source: Corpus, target: Corpus, view: str, seed: int, pool: Executor):
        self._spellings = [Spelling(side.vocabulary, view) for side in (source, target)]
        sources, targets = (spelling.vocabulary for spelling in self._spellings)
        forward, backward = np.random.default_rng(seed).spawn(2)
        self._directions = [
            Direction(sources, targets, forward),
            Direction(targets, sources, backward),
        ]
        self._pool = pool

    def align(
        self, source: Corpus, target: Corpus, sweeps: int | None, blocks: int, progress: Progress
    ) -> Links:
        """Links between the words of one of so many `blocks`, found between their pieces."""
        sources, source_origins = self._spellings[0](source)
        targets, target_origins = self._spellings[1](target)
        sweeps = sweeps or _sweeps(blocks * (len(sources.words) + len(targets.words)))
        both, directions = self._pool.map, self._directions
        start = partial(Direction.start, sweeps=sweeps)
        list(both(start, directions, (sources, targets), (targets, sources)))
        for done in range(sweeps):
            list(both(Direction.advance, directions, [d.links() for d in reversed(directions)]))
            progress(done + 1, sweeps)
        links = symmetrize(sources, targets, *both(Direction.finish, directions))
        return sorted_links(source_origins[links.source], target_origins[links.target])


def _sweeps(tokens: int) -> int:
    """A larger corpus needs fewer sweeps, since each sees every word more often."""
    return int(np.clip(70_000 / np.sqrt(tokens), _FEWEST_SWEEPS, _MOST_SWEEPS))
