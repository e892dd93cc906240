"""The step that gives a trained system its weights."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from metrics import Protocol
from systems.arrays import Doubles, Floats, Ints, Longs, between, offsets_of
from systems.corpus import RESERVED
from systems.kind import Development
from systems.search.translations import Translations
from systems.statistical.model import Job, Model
from systems.statistical.settings import Decoding, TuningSettings
from systems.statistical.translating import search_block, write_translations
from systems.statistical.weights import NEURAL, SystemWeights, as_vector, feature_names
from systems.step import Work
from systems.text.source import PLACEHOLDERS
from systems.tuning.judge import Judge
from systems.tuning.pool import Pool
from systems.tuning.rounds import Hypotheses, Problem, tune, tune_ranking

_EARLY_EFFORT = 0.4
"""The share of the pops that is spent in all rounds but the last two."""
_NEURAL_START = 0.3


def keep_weights(work: Work, weights: dict[str, float]) -> None:
    SystemWeights(search=weights).save(work.folder)
    work.facts["weights"] = weights


def tune_weights(
    work: Work,
    folders: Mapping[str, Path],
    settings: Decoding,
    tuning: TuningSettings,
    start: Mapping[str, float],
    dev: Development,
) -> None:
    """Leaves the weights, and the dev set as they translate it."""
    assert tuning.method != "none"
    model, names = Model(folders, settings), feature_names(settings.models)
    job = model.prepare(dev.source, work.cores)
    judge = _judge(model, job, dev)
    problem = Problem(
        tuning.method, judge.objective, np.isin(names, [*start]), names.index("word_count")
    )

    def decode(vector: Doubles, done: int) -> Hypotheses:
        effort = _EARLY_EFFORT if done < tuning.rounds - 2 else 1.0
        found = model.search(job, vector, tuning.nbest, work.cores, effort)
        return Hypotheses(found.sentence, found.features, partial(_statistics, judge, job, found))

    def progress(done: int, rounds: int) -> None:
        work.progress(done, rounds + 1)  # The dev set is translated once more.

    vector, curve = tune(
        problem, decode, as_vector(start, names), tuning.rounds, tuning.seed, progress
    )
    weights = SystemWeights(search=_by_name(vector, names, start))
    block = search_block(model, weights, settings.rescoring.candidates, work.cores, job)
    found, features = block.lists
    if model.joint:
        statistics = _statistics(judge, job, found, np.arange(len(features)))
        problem = problem._replace(tunable=np.append(problem.tunable, True))
        pool = Pool(found.sentence, features, statistics)
        vector = tune_ranking(problem, pool, np.append(vector, _NEURAL_START), tuning.seed)
        rescoring = _by_name(vector, [*names, NEURAL], [*start, NEURAL])
        weights = SystemWeights(search=weights.search, rescoring=rescoring)
    weights.save(work.folder)
    work.facts["weights"] = weights.rescoring or weights.search
    work.facts["curve"] = judge.score(np.array(curve)).tolist()
    write_translations(work, model, weights, [block])


def _judge(model: Model, job: Job, dev: Development) -> Judge:
    """Its units are the target words, and then what a placeholder at each position stands for."""
    fills = [()] + [fill for source in job.sources for fill in (*source.fills, ())]
    return Judge(
        Protocol(dev.protocol, dev.language),
        dev.metric,
        [(word,) for word in job.vocabulary.values()] + fills,
        [[model.text.target_tokens(each) for each in segment] for segment in dev.references],
    )


def _statistics(judge: Judge, job: Job, found: Translations, chosen: Longs) -> Floats:
    starts, ends = found.offsets[chosen], found.offsets[chosen + 1]
    places = between(starts, ends)
    words = found.words[places]
    units = _units(job)[words]
    filled = words < len(RESERVED) + len(PLACEHOLDERS)
    units[filled] = len(job.vocabulary) + found.links[places[filled]]
    return judge.statistics(units, offsets_of(ends - starts), found.sentence[chosen])


def _units(job: Job) -> Ints:
    """By id, the unit of each target word that the rules use."""
    ids = np.fromiter(job.vocabulary, np.int32)
    units = np.empty(ids[-1] + 1, np.int32)
    units[ids] = np.arange(len(ids))
    return units


def _by_name(vector: Doubles, names: Sequence[str], kept: Collection[str]) -> dict[str, float]:
    return {name: float(f"{w:.6g}") for name, w in zip(names, vector, strict=True) if name in kept}
