"""Ranking the decoder's n-best lists anew, and giving the best of them probabilities."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from systems.arrays import Doubles, Floats, Longs
from systems.neural.joint import JointModel, Pairs, score_pairs
from systems.search.translations import Translations
from systems.statistical.model import Job, Model
from systems.statistical.weights import NEURAL, SystemWeights, as_vector, feature_names
from systems.threads import Cores, batches, in_threads

_BATCH = 5000


class Lists(NamedTuple):
    translations: Translations
    features: Floats
    """Those of the search, and the neural model's score if there is one."""


def search_lists(
    model: Model, job: Job, weights: SystemWeights, least: int, threads: Cores
) -> Lists:
    """At `least` so many translations of each segment, as far as the search has them."""
    k = max(model.settings.rescoring.nbest if model.joint else 1, least)
    found = model.search(job, as_vector(weights.search, feature_names(weights.models)), k, threads)
    if model.joint is None:
        return Lists(found, found.features)
    return Lists(found, np.column_stack([found.features, _score(model.joint, job, found, threads)]))


def best_of(lists: Lists, weights: SystemWeights, number: int) -> Iterator[tuple[Longs, Doubles]]:
    """For each segment, the indices of its best translations and their probabilities."""
    final, scores = weights.rescoring or weights.search, lists.translations.scores
    if weights.rescoring:
        scores = lists.features @ as_vector(final, [*feature_names(weights.models), NEURAL])
    temperature = max(sum(abs(final.get(name, 0)) for name in (*weights.models, NEURAL)), 1e-3)
    for indices in np.split(np.arange(len(scores)), lists.translations.best[1:]):
        best = indices[np.argsort(-scores[indices], kind="stable")[:number]]
        odds = np.exp((scores[best] - scores[best[0]]) / temperature)
        yield best, odds / odds.sum()


def _score(joint: JointModel, job: Job, found: Translations, threads: Cores) -> Floats:
    text, sentences = job.text, found.sentence
    source = text.words, text.starts[sentences], text.starts[sentences + 1] - 1
    score = partial(_score_batch, joint, Pairs(*source, found.words, found.offsets, found.links))
    parts = in_threads(score, batches(len(sentences), _BATCH), threads)
    return np.concatenate(list(parts), dtype=np.float32)


def _score_batch(joint: JointModel, pairs: Pairs, batch: tuple[int, int]) -> Doubles:
    start, end = batch
    part = pairs._replace(
        source_starts=pairs.source_starts[start:end],
        source_ends=pairs.source_ends[start:end],
        offsets=pairs.offsets[start : end + 1],
    )
    return score_pairs(joint, part)
