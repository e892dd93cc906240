"""The step that gives a trained system its weights."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np

from systems.arrays import Doubles
from systems.kind import Development
from systems.statistical.development import DevSet
from systems.statistical.model import Model
from systems.statistical.settings import Decoding, TuningSettings
from systems.statistical.translating import search_block, write_translations
from systems.statistical.weights import NEURAL, SystemWeights, as_vector, feature_names
from systems.step import Work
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
    dev_set = DevSet(model, dev, work)
    judge, jobs = dev_set.judge, dev_set.jobs
    problem = Problem(
        tuning.method, judge.objective, np.isin(names, [*start]), names.index("word_count")
    )

    def decode(vector: Doubles, done: int) -> Hypotheses:
        effort = _EARLY_EFFORT if done < tuning.rounds - 2 else 1.0
        found = [model.search(job, vector, tuning.nbest, work.cores, effort) for job in jobs]
        return dev_set.hypotheses(found)

    def progress(done: int, rounds: int) -> None:
        work.progress(done, rounds + 1)  # The dev set is translated once more.

    vector, curve = tune(
        problem, decode, as_vector(start, names), tuning.rounds, tuning.seed, progress
    )
    weights = SystemWeights(search=_by_name(vector, names, start))
    number = settings.rescoring.candidates
    blocks = [search_block(model, weights, number, work.cores, job) for job in jobs]
    if model.joint:
        lists = [each.lists.translations._replace(features=each.lists.features) for each in blocks]
        segment, features, statistics_of = dev_set.hypotheses(lists)
        pool = Pool(segment, features, statistics_of(np.arange(len(segment))))
        problem = problem._replace(tunable=np.append(problem.tunable, True))
        vector = tune_ranking(problem, pool, np.append(vector, _NEURAL_START), tuning.seed)
        rescoring = _by_name(vector, [*names, NEURAL], [*start, NEURAL])
        weights = SystemWeights(search=weights.search, rescoring=rescoring)
    weights.save(work.folder)
    work.facts["weights"] = weights.rescoring or weights.search
    work.facts["curve"] = judge.score(np.array(curve)).tolist()
    write_translations(work, model, weights, blocks)


def _by_name(vector: Doubles, names: Sequence[str], kept: Collection[str]) -> dict[str, float]:
    return {name: float(f"{w:.6g}") for name, w in zip(names, vector, strict=True) if name in kept}
