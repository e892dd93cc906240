"""Aligning a corpus in both directions at once."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from systems.align.links import Links
from systems.align.sampler import (
    Chain,
    estimate_fertility,
    estimate_jumps,
    majority,
    new_chain,
    sweep,
)
from systems.align.symmetrize import symmetrize
from systems.corpus import Corpus
from systems.threads import Progress, silent

AGREEMENT = 3.0
"""How much likelier a link is when the other direction has it too."""


def align(
    source: Corpus,
    target: Corpus,
    threads: int = 1,
    progress: Progress = silent,
    seed: int = 0,
    sweeps: int | None = None,
) -> Links:
    """The grow-diag-final-and links of a corpus. They do not depend on `threads`.

    A quarter of the sweeps are IBM Model 1's and a quarter the HMM's. The rest add fertility, and
    the last third vote on each link.
    """
    sweeps = sweeps or _sweeps(len(source.words) + len(target.words))
    randoms = np.random.default_rng(seed).spawn(2)
    chains = [new_chain(source, target, randoms[0]), new_chain(target, source, randoms[1])]
    samples = [np.empty((sweeps // 3, len(chain.links)), np.int16) for chain in chains]
    with ThreadPoolExecutor(min(threads, 2)) as pool:
        for done in range(sweeps):
            reverse = [chain.links.copy() for chain in reversed(chains)]
            list(pool.map(partial(_advance, (done + 1) / sweeps), chains, randoms, reverse))
            for chain, recent in zip(chains, samples, strict=True):
                recent[done % len(recent)] = chain.links
            progress(done + 1, sweeps)
    return symmetrize(source, target, majority(samples[0]), majority(samples[1]))


def _sweeps(tokens: int) -> int:
    """A larger corpus needs fewer sweeps, since each sees every word more often."""
    return int(np.clip(70_000 / np.sqrt(tokens), 16, 50))


def _advance(stage: float, chain: Chain, random: np.random.Generator, reverse: np.ndarray) -> None:
    if stage > 1 / 2:
        estimate_fertility(chain)
    chances = random.random(len(chain.occurrences), np.float32)
    jumps = sweep(chain, chances, reverse, AGREEMENT, chain.jumps[0] < 1)
    if stage >= 1 / 4:
        estimate_jumps(chain, jumps)
