"""The schedule of one direction's sampler, and what it carries from block to block."""

from collections.abc import Sequence

import numpy as np

from systems.align import sampler
from systems.align.sampler import Chain, Experience
from systems.arrays import Floats, Shorts
from systems.corpus import BOUNDARY, Corpus
from systems.pairs import PairCounts, pair_keys

AGREEMENT = 3.0
"""How much likelier a link is when the other direction has it too."""


class Direction:
    """On the first text, a quarter of the sweeps are IBM Model 1's and a quarter the HMM's.

    The rest add fertility, and the last third vote on each link. A later text has one sweep of
    Model 1, and then takes over the jumps of the text before.
    """

    _chain: Chain

    def __init__(self, sources: Sequence[str], targets: Sequence[str], random: np.random.Generator):
        ids = {word: number for number, word in enumerate(sources)}
        twins = np.array([ids.get(word, BOUNDARY) for word in targets], np.int32)
        self._experience = Experience(twins, PairCounts.empty())
        self._random = random
        self._jumps: Floats | None = None

    def start(self, source: Corpus, target: Corpus, sweeps: int) -> None:
        self._chain = sampler.new_chain(source, target, self._experience, self._random)
        self._votes = np.empty((max(sweeps // 3, 3), len(target.words)), np.int16)
        self._sweeps, self._done = sweeps, 0

    def links(self) -> Shorts:
        return self._chain.links.copy()

    def advance(self, reverse: Shorts) -> None:
        """One sweep, given the links of the other direction."""
        chain, stage = self._chain, (self._done + 1) / self._sweeps
        if stage > 1 / 2:
            sampler.estimate_fertility(chain)
        chances = self._random.random(len(chain.occurrences), np.float32)
        jumps = sampler.sweep(chain, chances, reverse, AGREEMENT, chain.jumps[0] < 1)
        if self._jumps is not None and not self._done:
            chain.jumps[:] = self._jumps
        elif stage >= 1 / 4:
            sampler.estimate_jumps(chain, jumps)
        self._votes[self._done % len(self._votes)] = chain.links
        self._done += 1

    def finish(self) -> Shorts:
        """The link of each target position."""
        chain, self._jumps = self._chain, self._chain.jumps
        links = sampler.majority(self._votes)
        positions, starts = chain.occurrences["position"], chain.occurrences["source_start"]
        keys = pair_keys(chain.target[positions], chain.source[starts + links[positions]])
        self._experience = self._experience._replace(pairs=self._experience.pairs.plus(keys))
        return links
