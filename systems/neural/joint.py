"""A neural joint model (Devlin et al. 2014).

It predicts each target word from the words before it and the source words around its link.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Doubles, Flags, Floats, Ints, Longs, Records, between, offsets_of
from systems.corpus import BOUNDARY, UNKNOWN
from systems.neural.network import BATCH, Network, Trainer, new_network, score
from systems.rules.grammar import NO_LINK
from systems.rules.index import UNALIGNED, Index
from systems.table import EMPTY, find, mix, new_table
from systems.threads import Progress, batches, silent

HISTORY, REACH = 3, 3
"""A context has so many words before the predicted one, and so many on each side of its link."""
WIDTH = 2 * REACH + 1 + HISTORY
LONGEST_EPOCH = 30_000_000
"""In target words. A larger corpus gives a random sample of its pairs."""
_VOCABULARY = 30_000
_CHUNK = 20_000
"""Training shuffles the sentence pairs, and then the words of so many."""


class Pairs(NamedTuple):
    """Sentence pairs. Target sentence n is `target[offsets[n] : offsets[n + 1]]`."""

    source: Ints
    source_starts: Longs
    source_ends: Longs
    target: Ints
    offsets: Longs
    links: Ints
    """For each target word, its position in `source` or `NO_LINK`."""


class JointModel(NamedTuple):
    """A `Network`, and its id for each word of either side. Rare words are `UNKNOWN` to it."""

    embeddings: Floats
    hidden: Floats
    output: Floats
    source_ids: Ints
    target_ids: Ints


def training_size(words: int, epochs: int, repeats: int) -> int:
    """The examples for a corpus of so many target words: one epoch, and at most `repeats` more."""
    epoch = min(words, LONGEST_EPOCH)
    return epoch + min((epochs - 1) * epoch, repeats)


def train_joint(index: Index, examples: int, progress: Progress = silent) -> JointModel:
    """Learn from so many target words, going through the corpus as often as that takes.

    Of the corpus, only a chunk and the bounds of the sentences are held in memory.
    """
    random = np.random.default_rng(0)
    source_ids, target_ids = (_frequent_words(np.diff(side.first)) for side in index)
    counts = np.bincount(target_ids, np.diff(index.target.first)) + 1
    unigrams = counts / counts.sum()
    network = new_network(len(counts) + source_ids.max() + 1, WIDTH, unigrams, random)
    model = JointModel(*network, source_ids, target_ids)
    trainer = Trainer(network, unigrams, random)
    chunks, done = _chunks(index, random), 0
    while done < examples:
        rows = random.permutation(examples_of(model, next(chunks)))[: examples - done]
        for start, end in batches(len(rows), BATCH):
            trainer.learn(rows[start:end, :-1], rows[start:end, -1], 1 - (done + start) / examples)
        done += len(rows)
        progress(done, examples)
    # The rare words share the probability of `UNKNOWN`.
    model.output[UNKNOWN, -1] -= np.log(np.count_nonzero(target_ids == UNKNOWN))
    return model


def score_pairs(model: JointModel, pairs: Pairs) -> Doubles:
    """The log probability of each target sentence. Equal contexts are scored once."""
    rows = examples_of(model, pairs)
    copies, first = np.empty(len(rows), np.int32), np.zeros(len(rows), bool)
    _find_copies(rows, new_table(len(rows)), copies, first)
    scores = score(Network(*model[:3]), rows[first, :-1], rows[first, -1])
    starts = pairs.offsets[:-1] - pairs.offsets[0] + np.arange(len(pairs.source_starts))
    return np.add.reduceat(scores[copies], starts, dtype=np.float64)


def examples_of(model: JointModel, pairs: Pairs) -> Ints:
    """For each target word and each sentence's end, a row of its context and itself."""
    size = pairs.offsets[-1] - pairs.offsets[0] + len(pairs.source_starts)
    rows = np.empty((size, WIDTH + 1), np.int32)
    _write_examples(model, pairs, rows)
    return rows


def _frequent_words(counts: Longs) -> Ints:
    """The network's id for each word of a side."""
    least = max(2, np.sort(counts)[-_VOCABULARY:][0])
    kept = (counts >= least) | (np.arange(len(counts)) <= UNKNOWN)
    return np.where(kept, np.cumsum(kept) - 1, UNKNOWN).astype(np.int32)


def _chunks(index: Index, random: np.random.Generator) -> Iterator[Pairs]:
    """The corpus over and over, each chunk under one of the alignments."""
    source, target = (np.flatnonzero(side.words == BOUNDARY) for side in index)
    while True:
        order = random.permutation(len(source) - 1)
        for chosen in np.array_split(order, len(order) // _CHUNK + 1):
            starts, ends = target[chosen] + 1, target[chosen + 1]
            positions = between(starts, ends)
            tokens = index.target.tokens[positions, random.integers(index.target.tokens.shape[1])]
            yield Pairs(
                index.source.words,
                source[chosen] + 1,
                source[chosen + 1],
                index.target.words[positions],
                offsets_of(ends - starts),
                np.where(tokens["high"] == UNALIGNED, NO_LINK, tokens["low"]),
            )


@kernel
def _write_examples(model: JointModel, pairs: Pairs, rows: Ints) -> None:
    """A word without a link takes that of the next word. Source ids follow the target's."""
    for pair in range(len(pairs.source_starts)):
        source = pairs.source[pairs.source_starts[pair] : pairs.source_ends[pair]]
        start, end = pairs.offsets[pair], pairs.offsets[pair + 1]
        target, centre = pairs.target[start:end], len(source)
        for position in range(len(target), -1, -1):
            if position < len(target) and pairs.links[start + position] != NO_LINK:
                centre = pairs.links[start + position] - pairs.source_starts[pair]
            row = rows[start - pairs.offsets[0] + pair + position]
            for column in range(2 * REACH + 1):
                word = _id_at(source, centre - REACH + column, model.source_ids)
                row[column] = len(model.output) + word
            for back in range(HISTORY + 1):
                row[WIDTH - back] = _id_at(target, position - back, model.target_ids)


@inline
def _id_at(sentence: Ints, position: int, ids: Ints) -> int:
    if not 0 <= position < len(sentence):
        return BOUNDARY
    return ids[sentence[position]] if sentence[position] < len(ids) else UNKNOWN


@kernel
def _find_copies(rows: Ints, table: Records, copies: Ints, first: Flags) -> None:
    """Number the different rows in the order that they first come."""
    count = 0
    for index in range(len(rows)):
        key = 0
        for word in rows[index]:
            key = mix(key, word)
        slot = table[find(table, key)]
        if slot.key == EMPTY:
            slot.key, slot.value, first[index] = key, count, True
            count += 1
        copies[index] = slot.value
