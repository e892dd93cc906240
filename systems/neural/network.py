"""A feed-forward network that gives the probability of a word in a context of words.

It is trained by noise-contrastive estimation (Gutmann and Hyvärinen 2010), which leaves its scores
near to normalised, so no word's score needs those of the whole vocabulary.
"""

from typing import NamedTuple

import numpy as np

from metrics.jit import inline, kernel
from systems.arrays import Doubles, Floats, Ints, Records, record

EMBEDDING, HIDDEN = 32, 192
BATCH, NOISE = 256, 128
DROPOUT = 0.3
_PACES = ((0.4, 0.02), (0.04, 10.0), (0.12, 5.0))
"""For each of the network's matrices, its learning rate, and what is added to its squared slopes so
that a row's first steps are short."""
_BLOCK = 1024
_ROW = record(squares="f4", first="i4", pending="?")


class Network(NamedTuple):
    embeddings: Floats
    """A row for each context word."""
    hidden: Floats
    """From the joined embeddings to the hidden units."""
    output: Floats
    """A row for each predicted word. Its last column is the bias."""


def new_network(inputs: int, width: int, unigrams: Doubles, random: np.random.Generator) -> Network:
    """A network over contexts of `width` words, which starts as the unigram distribution."""

    def normal(rows: int, columns: int, scale: float) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * np.float32(scale)

    output = normal(len(unigrams), HIDDEN, 0.02)
    output[:, -1] = np.log(unigrams)
    joined = width * EMBEDDING
    return Network(normal(inputs, EMBEDDING, 0.1), normal(joined, HIDDEN, joined**-0.5), output)


def score(network: Network, contexts: Ints, words: Ints) -> Floats:
    """About log p(word | context) for each row."""
    scores = np.empty(len(words), np.float32)
    for start in range(0, len(words), _BLOCK):
        block = slice(start, start + _BLOCK)
        _, units = _forward(network, contexts[block])
        scores[block] = np.einsum("ij,ij->i", units, network.output[words[block]])
    return scores


def _forward(network: Network, contexts: Ints, keep: Floats | None = None) -> tuple[Floats, Floats]:
    """The joined embeddings and the hidden units, of which the last is always 1."""
    joined = network.embeddings.take(contexts, axis=0).reshape(len(contexts), -1)
    if keep is not None:
        joined *= keep
    units = np.tanh(joined @ network.hidden)
    units[:, -1] = 1
    return joined, units


class Trainer:
    """RMSProp, with one rate for each row of weights."""

    def __init__(self, network: Network, unigrams: Doubles, random: np.random.Generator):
        self._network, self._random = network, random
        noise = unigrams**0.75 / (unigrams**0.75).sum()
        self._noise, self._log_noise = np.cumsum(noise), np.log(NOISE * noise).astype(np.float32)
        self._states = [np.zeros(len(weights), _ROW) for weights in network]
        kept = random.random((16 * BATCH, len(network.hidden))) > DROPOUT
        self._masks = kept.astype(np.float32) / np.float32(1 - DROPOUT)

    def learn(self, contexts: Ints, words: Ints, share: float) -> None:
        """One step on at most `BATCH` examples, with that `share` of the learning rates."""
        noise = np.searchsorted(self._noise[:-1], self._random.random(NOISE)).astype(np.int32)
        keep = self._masks[self._random.integers(15 * BATCH) :][: len(words)]
        every_input = np.arange(len(self._network.hidden), dtype=np.int32)
        rows = contexts.ravel(), every_input, np.append(words, noise)
        slopes = gradients(self._network, contexts, words, noise, self._log_noise, keep)
        for part, (rate, caution) in enumerate(_PACES):
            weights, states = self._network[part], self._states[part]
            _ascend(weights, states, rows[part], slopes[part], share * rate, caution)


def gradients(
    network: Network, contexts: Ints, words: Ints, noise: Ints, log_noise: Floats, keep: Floats
) -> tuple[Floats, Floats, Floats]:
    """Of the log likelihood of telling `words` from `noise`, for the rows of weights in use."""
    joined, units = _forward(network, contexts, keep)
    true, false = network.output[words], network.output[noise]
    missed = 1 - _sigmoid(np.einsum("ij,ij->i", units, true) - log_noise[words])[:, None]
    fooled = _sigmoid(units @ false.T - log_noise[noise])
    by_unit = (missed * true - fooled @ false) * (1 - units * units)
    by_input = by_unit @ network.hidden.T * keep
    by_output = np.vstack([missed * units, -fooled.T @ units])
    return by_input.reshape(contexts.size, -1), joined.T @ by_unit, by_output


def _sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * x))


@kernel
def _ascend(
    weights: Floats, states: Records, rows: Ints, slopes: Floats, rate: float, caution: float
) -> None:
    """Sum the slopes of each row, and step. A quarter of them is enough to tell their size."""
    for index, row in enumerate(rows):
        if states[row].pending:
            _add(slopes[states[row].first], slopes[index], np.float32(1))
        else:
            states[row].pending, states[row].first = True, index
    for index, row in enumerate(rows):
        state, sample, squares = states[row], slopes[index, ::4], np.float32(0)
        if state.pending:
            for slope in sample:
                squares += slope * slope
            state.pending, state.squares = False, 0.99 * state.squares + squares / len(sample)
            _add(weights[row], slopes[index], np.float32(rate / np.sqrt(state.squares + caution)))


@inline
def _add(total: Floats, part: Floats, scale: np.float32) -> None:
    for column in range(len(total)):
        total[column] += scale * part[column]
