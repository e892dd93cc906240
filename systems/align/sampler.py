"""A Gibbs sampler for a Bayesian HMM alignment model with fertility (Östling and Tiedemann 2016).

Each target word has one link: a position in its source sentence, or `NULL`. A sweep visits the
target vocabulary word by word. All the lexical counts that one word needs can be read off the links
of its own occurrences, so the model needs a translation table only for earlier text.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Floats, Ints, Longs, Record, Records, Shorts, between, record
from systems.corpus import BOUNDARY, Corpus
from systems.pairs import SECOND, PairCounts, pair_keys
from systems.prefetch import prefetch

NULL = -1
MAX_LENGTH = 1024
"""Longer sentences get no links."""
FERTILITIES = 8
_AHEAD = 4

LEXICAL_PRIOR = 0.001
NULL_PROBABILITY = 0.2
SAME_SPELLING_PRIOR = 1.0
FERTILITY_PRIOR = 8.0
"""How many observations of a word outweigh the fertilities of words in general."""

OCCURRENCE = record(position="i4", source_start="i4", source_length="i2", index="i2", linked="i4")
"""`index` is its place in its sentence, and `linked` the source word of its link."""


class Experience(NamedTuple):
    """What a chain knows before it sees its text."""

    twins: Ints
    """For each target word, the source word of the same spelling, or `BOUNDARY`."""
    pairs: PairCounts
    """The links of earlier text, by target word and then source word."""


class Chain(NamedTuple):
    """One direction of alignment, and the sampler's state."""

    source: Ints
    target: Ints
    occurrences: Records
    """The target positions, grouped by word."""
    bounds: Longs
    """Where each word's group starts."""
    experience: Experience
    known: Longs
    """Where each word's pairs start in it."""
    links: Shorts
    """For each target position. A boundary holds `NULL`."""
    fertility: Shorts
    """For each source position, the number of its links."""
    totals: Floats
    """For each source word, the number of its links plus the prior's. `BOUNDARY` is NULL's."""
    jumps: Floats
    """The probability of each jump, offset by `MAX_LENGTH`."""
    growth: Floats
    """For each source word and fertility n, p(n + 1) / p(n)."""
    appetite: Floats
    """For each source position, its `growth` as it stands."""


def new_chain(
    source: Corpus, target: Corpus, experience: Experience, random: np.random.Generator
) -> Chain:
    """A chain with flat jump and fertility models: IBM Model 1.

    Its links are random, or `NULL` if there are earlier ones to learn from.
    """
    occurrences, pairs = _occurrences(source, target), experience.pairs
    positions, words = occurrences["position"], np.arange(len(target.vocabulary) + 1)
    links = np.full(len(target.words), NULL, np.int16)
    if not len(pairs.keys):
        links[positions] = random.integers(occurrences["source_length"])
    linked = occurrences["source_start"] + links[positions]
    occurrences["linked"] = source.words[linked]
    earlier = np.bincount(pairs.keys & SECOND, pairs.counts, len(source.vocabulary))
    totals = earlier + np.bincount(occurrences["linked"], minlength=len(earlier))
    return Chain(
        source.words,
        target.words,
        occurrences,
        np.searchsorted(target.words[positions], words),
        experience,
        np.searchsorted(pairs.keys >> 32, words),
        links,
        np.bincount(linked, minlength=len(source.words)).astype(np.int16),
        (totals + LEXICAL_PRIOR * len(target.vocabulary)).astype(np.float32),
        np.ones(2 * MAX_LENGTH + 1, np.float32),
        np.ones((len(source.vocabulary), FERTILITIES), np.float32),
        np.empty(len(source.words), np.float32),
    )


def _occurrences(source: Corpus, target: Corpus) -> Records:
    usable = (source.lengths > 0) & (np.maximum(source.lengths, target.lengths) < MAX_LENGTH)
    sentence_at = np.repeat(np.arange(len(target) + 1), np.diff(target.starts, prepend=0)) - 1
    positions = between(target.starts[:-1][usable], target.starts[1:][usable] - 1)
    positions = np.sort(pair_keys(target.words[positions], positions)) & SECOND
    sentences = sentence_at[positions]
    occurrences = np.empty(len(positions), OCCURRENCE)
    occurrences["position"] = positions
    occurrences["source_start"] = source.starts[sentences]
    occurrences["source_length"] = source.lengths[sentences]
    occurrences["index"] = positions - target.starts[sentences]
    return occurrences


def estimate_jumps(chain: Chain, counts: Longs) -> None:
    chain.jumps[:] = (counts + 0.5) / (counts + 0.5).sum()


@kernel
def estimate_fertility(chain: Chain) -> None:
    counts = np.zeros(chain.growth.shape, np.float32)
    general = np.ones(FERTILITIES)
    for position, word in enumerate(chain.source):
        if word != BOUNDARY:
            fertility = min(chain.fertility[position], FERTILITIES - 1)
            counts[word, fertility] += 1
            general[fertility] += 1
    strength = FERTILITY_PRIOR / len(chain.source)
    for word in range(len(counts)):
        for fertility in range(FERTILITIES - 1):
            more = counts[word, fertility + 1] + strength * general[fertility + 1]
            same = counts[word, fertility] + strength * general[fertility]
            chain.growth[word, fertility] = more / same
        chain.growth[word, FERTILITIES - 1] = 1e-4


@kernel
def sweep(chain: Chain, chances: Floats, reverse: Shorts, agreement: float, hmm: bool) -> Longs:
    """Draw every link anew, with one uniform number each. Returns how often each jump was made.

    A link that the `reverse` direction has too is `agreement` times as likely.
    """
    counts = np.full(len(chain.totals), LEXICAL_PRIOR, np.float32)
    cumulative = np.empty(MAX_LENGTH, np.float32)
    jump_counts = np.zeros(len(chain.jumps), np.int64)
    for position in range(len(chain.source)):
        chain.appetite[position] = _appetite(chain, position)
    for word in range(len(chain.bounds) - 1):
        group = range(chain.bounds[word], chain.bounds[word + 1])
        if len(group) == 0:
            continue
        _recall(chain, word, counts)
        for number in group:
            _anticipate(chain, chain.occurrences[min(number + _AHEAD, len(chances) - 1)], reverse)
            occurrence = chain.occurrences[number]
            _count(chain, occurrence, counts, -1)
            before, after = _neighbours(chain, occurrence)
            total = _weigh(chain, occurrence, counts, before, after, reverse, agreement, cumulative)
            null = chain.jumps[MAX_LENGTH + after - before] if hmm else 1.0
            null *= NULL_PROBABILITY * counts[BOUNDARY] / chain.totals[BOUNDARY]
            link = _draw(cumulative, occurrence.source_length, chances[number] * (total + null))
            chain.links[occurrence.position] = link
            # A NULL link points just before the sentence, at its boundary.
            occurrence.linked = chain.source[occurrence.source_start + link]
            _count(chain, occurrence, counts, 1)
            if link != NULL:
                jump_counts[MAX_LENGTH + link - before] += 1
        _forget(chain, word, counts)
    return jump_counts


@leaf
def _recall(chain: Chain, word: int, counts: Floats) -> None:
    """Add to the prior in `counts` how often a target word is linked to each source word."""
    twins, pairs = chain.experience
    if twins[word] != BOUNDARY:
        counts[twins[word]] += SAME_SPELLING_PRIOR
    for pair in range(chain.known[word], chain.known[word + 1]):
        counts[pairs.keys[pair] & SECOND] += pairs.counts[pair]
    for number in range(chain.bounds[word], chain.bounds[word + 1]):
        counts[chain.occurrences[number].linked] += 1


@leaf
def _forget(chain: Chain, word: int, counts: Floats) -> None:
    twins, pairs = chain.experience
    counts[twins[word]] = LEXICAL_PRIOR
    for pair in range(chain.known[word], chain.known[word + 1]):
        counts[pairs.keys[pair] & SECOND] = LEXICAL_PRIOR
    for number in range(chain.bounds[word], chain.bounds[word + 1]):
        counts[chain.occurrences[number].linked] = LEXICAL_PRIOR


@inline
def _anticipate(chain: Chain, occurrence: Record, reverse: Shorts) -> None:
    """The occurrences of a word lie far apart, so each would wait for its sentence to load."""
    start = occurrence.source_start
    for offset in (0, 16, 32):
        prefetch(chain.source, start + offset)
        prefetch(chain.appetite, start + offset)
    for offset in (0, 32):
        prefetch(chain.fertility, start + offset)
        prefetch(reverse, start + offset)
    prefetch(chain.links, occurrence.position)
    prefetch(chain.target, occurrence.position)


@inline
def _count(chain: Chain, occurrence: Record, counts: Floats, change: int) -> None:
    word = occurrence.linked
    counts[word] = max(counts[word] + change, LEXICAL_PRIOR)
    chain.totals[word] = max(chain.totals[word] + change, LEXICAL_PRIOR)
    position = occurrence.source_start + chain.links[occurrence.position]
    chain.fertility[position] += change
    chain.appetite[position] = _appetite(chain, position)


@inline
def _appetite(chain: Chain, position: int) -> float:
    fertility = np.uint64(min(chain.fertility[position], FERTILITIES - 1))
    return float(chain.growth[chain.source[position], fertility])


@inline
def _neighbours(chain: Chain, occurrence: Record) -> tuple[int, int]:
    """The nearest links on either side, or else the edges of the source sentence."""
    left = occurrence.position - 1
    while chain.links[left] == NULL and chain.target[left] != BOUNDARY:
        left -= 1
    right = occurrence.position + 1
    while chain.links[right] == NULL and chain.target[right] != BOUNDARY:
        right += 1
    after = occurrence.source_length if chain.links[right] == NULL else chain.links[right]
    return chain.links[left], after


@inline
def _weigh(
    chain: Chain,
    occurrence: Record,
    counts: Floats,
    before: int,
    after: int,
    reverse: Shorts,
    agreement: float,
    cumulative: Floats,
) -> float:
    """Sum up the odds of each source position. Unsigned indices spare the checks for negatives."""
    total = np.float32(0)
    for link in range(occurrence.source_length):
        position = np.uint64(occurrence.source_start + link)
        word = np.uint64(chain.source[position])
        odds = counts[word] / chain.totals[word]
        odds *= chain.jumps[np.uint64(MAX_LENGTH + link - before)]
        odds *= chain.jumps[np.uint64(MAX_LENGTH + after - link)]
        odds *= chain.appetite[position]
        odds *= np.float32(agreement if reverse[position] == occurrence.index else 1.0)
        total += odds
        cumulative[link] = total
    return total  # type: ignore[return-value]


@leaf
def _draw(cumulative: Floats, length: int, point: float) -> int:
    link = 0
    for position in range(length):
        link += cumulative[position] < np.float32(point)
    return link if link < length else NULL


@kernel
def majority(samples: Shorts) -> Shorts:
    """For each column, its most frequent link."""
    links = np.empty(samples.shape[1], np.int16)
    votes = np.zeros(MAX_LENGTH + 1, np.int32)
    for position in range(len(links)):
        best = samples[0, position]
        for link in samples[:, position]:
            votes[link + 1] += 1
            if votes[link + 1] > votes[best + 1]:
                best = link
        for link in samples[:, position]:
            votes[link + 1] = 0
        links[position] = best
    return links
