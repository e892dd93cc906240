"""A linear-chain CRF with two labels, over hashed features.

A labelling y scores Σ node[t]·y[t] + Σ edge[t]·y[t-1]·y[t], so each message of the
forward-backward algorithm is a single log-odds, and NumPy can pass those of many chains at once.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from systems.arrays import Flags, Floats, Ints, Longs

WEIGHTS = 1 << 19
_BATCH_WORDS = 2000
_LEARNING_RATE = 0.2


class Chains(NamedTuple):
    """The words of some sentences, end to end."""

    prior: Floats
    """The log-odds of label 1 before any weight is added."""
    nodes: Ints
    """For each word, the indices of its weights."""
    edges: Ints
    """The same for the pair of the word and the one before it."""


def marginals(node: Floats, edge: Floats) -> tuple[Floats, Floats]:
    """P(y[t] = 1) and P(y[t-1] = y[t] = 1). Time is the first axis; `edge[0]` is ignored."""
    forward, backward = node.copy(), np.zeros_like(node)
    for t in range(1, len(node)):
        forward[t] += _message(forward[t - 1], edge[t])
    for t in range(len(node) - 1, 0, -1):
        backward[t - 1] = _message(node[t] + backward[t], edge[t])
    single, pair = _sigmoid(forward + backward), np.zeros_like(node)
    pair[1:] = single[1:] * _sigmoid(forward[:-1] + edge[1:])
    return single, pair


def predict(chains: Chains, weights: Floats) -> tuple[Floats, Floats]:
    """The marginals of one chain, or of several of equal length side by side."""
    node = chains.prior + weights[chains.nodes].sum(axis=-1)
    return marginals(node, weights[chains.edges].sum(axis=-1))


def label(chains: Chains, weights: Floats, lengths: Longs) -> Flags:
    """Each word's likelier label. `lengths` cuts the words into chains."""
    labels = np.zeros(len(chains.prior), bool)
    for words in _batches(lengths):
        labels[words] = predict(Chains._make(part[words] for part in chains), weights)[0] > 0.5
    return labels


def fit(chains: Chains, labels: Flags, lengths: Longs, epochs: int) -> Floats:
    """Weights that make `labels` likely, by AdaGrad. `lengths` cuts the words into chains."""
    weights, squares = np.zeros(WEIGHTS, np.float32), np.ones(WEIGHTS, np.float32)
    batches = list(_batches(lengths))
    random = np.random.default_rng(0)
    for _ in range(epochs):
        for number in random.permutation(len(batches)):
            words = batches[number]
            batch = Chains._make(part[words] for part in chains)
            single, pair = predict(batch, weights)
            truth = labels[words]
            _step(weights, squares, batch.nodes, truth - single)
            _step(weights, squares, batch.edges[1:], (truth[1:] & truth[:-1]) - pair[1:])
    return weights


def _batches(lengths: Longs) -> Iterator[Longs]:
    """Matrices of word indices, with a chain in each column."""
    starts = np.cumsum(lengths) - lengths
    for length in np.unique(lengths[lengths > 0]):
        alike = starts[lengths == length]
        for part in np.array_split(alike, min(len(alike), -(-len(alike) * length // _BATCH_WORDS))):
            yield np.arange(length)[:, None] + part


def _step(weights: Floats, squares: Floats, features: Ints, errors: Floats) -> None:
    matters = np.abs(errors) > 0.002
    indices = features[matters].ravel()
    gradient = np.repeat(errors[matters], features.shape[-1])
    np.add.at(squares, indices, gradient**2)
    np.add.at(weights, indices, _LEARNING_RATE * gradient / np.sqrt(squares[indices]))


def _message(log_odds: Floats, edge: Floats) -> Floats:
    message: Floats = np.logaddexp(0, log_odds + edge) - np.logaddexp(0, log_odds)
    return message


def _sigmoid(log_odds: Floats) -> Floats:
    probability: Floats = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return probability
