"""The steps that use a trained system: tuning it, and translating a set."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np

from metrics import Protocol
from systems.arrays import Doubles, Floats, Longs, offsets_of, ranges
from systems.corpus import RESERVED
from systems.kind import write_output
from systems.statistical.derivations import DERIVATIONS, describe_derivation
from systems.statistical.model import Job, Model
from systems.statistical.settings import Decoding, TuningSettings
from systems.statistical.weights import LANGUAGE_MODELS, feature_names
from systems.step import Work
from systems.text.source import PLACEHOLDERS
from systems.threads import batches
from systems.tuning.judge import Judge
from systems.tuning.rounds import Hypotheses, Problem, tune

WEIGHTS = "weights.json"
_BLOCK = 1000
"""So many segments share a grammar, which bounds the memory that a long text needs."""


def keep_weights(work: Work, weights: Mapping[str, float]) -> None:
    (work.folder / WEIGHTS).write_text(json.dumps(weights, indent=1), "utf-8")
    work.facts["weights"] = weights


def load_weights(folder: Path, settings: Decoding) -> Doubles:
    return _vector(json.loads((folder / WEIGHTS).read_bytes()), settings)


def model_names(folder: Path) -> tuple[str, ...]:
    """The language models that the weights in `folder` were made for."""
    weights = json.loads((folder / WEIGHTS).read_bytes())
    return tuple(name for name in LANGUAGE_MODELS if name in weights)


def tune_weights(
    work: Work,
    folders: Mapping[str, Path],
    settings: Decoding,
    tuning: TuningSettings,
    start: Mapping[str, float],
    dev: Mapping[str, Any],
) -> None:
    """Leaves the weights, and the dev set as they translate it.

    `dev` has the `source`, the `references`, and the `protocol`, `language` and `metric`.
    """
    assert tuning.method != "none"
    model, names = Model(folders, settings), feature_names(settings.models)
    job = model.prepare(dev["source"], work.threads)
    fills = [()] + [fill for source in job.sources for fill in (*source.fills, ())]
    judge = Judge(
        Protocol(dev["protocol"], dev["language"]),
        dev["metric"],
        [(word,) for word in job.vocabulary] + fills,
        [[model.text.target_tokens(each) for each in segment] for segment in dev["references"]],
    )

    def decode(weights: Doubles) -> Hypotheses:
        found = model.search(job, weights, tuning.nbest, work.threads)
        filled = found.words < len(RESERVED) + len(PLACEHOLDERS)
        units = np.where(filled, len(job.vocabulary) + found.links, found.words)

        def statistics(chosen: Longs) -> Floats:
            starts, ends = found.offsets[chosen], found.offsets[chosen + 1]
            words, offsets = units[ranges(starts, ends)], offsets_of(ends - starts)
            return judge.statistics(words, offsets, found.sentence[chosen])

        return Hypotheses(found.sentence, found.features, statistics)

    problem = Problem(
        decode, judge.objective, np.isin(names, list(start)), names.index("word_count")
    )
    weights, totals = tune(
        problem, _vector(start, settings), tuning.method, tuning.rounds, tuning.seed, work.progress
    )
    tuned = {
        name: float(f"{w:.6g}") for name, w in zip(names, weights, strict=True) if name in start
    }
    keep_weights(work, tuned)
    work.facts["curve"] = judge.score(np.array(totals)).tolist()
    _write_translations(work, model, iter([job]), _vector(tuned, settings))


def translate_set(
    work: Work, folders: Mapping[str, Path], settings: Decoding, source: Sequence[str]
) -> None:
    model, blocks = Model(folders, settings), batches(len(source), _BLOCK)

    def jobs() -> Iterator[Job]:
        for number, (start, end) in enumerate(blocks):

            def progress(done: int, total: int, number: int = number) -> None:
                work.progress(100 * number + 50 * done // total, 100 * len(blocks))

            yield model.prepare(source[start:end], work.threads, progress)

    _write_translations(work, model, jobs(), load_weights(folders["weights"], settings))


def translate_lines(
    model: Model, weights: Doubles, threads: int, lines: Sequence[str]
) -> list[str]:
    texts = []
    for start, end in batches(len(lines), _BLOCK):
        job = model.prepare(lines[start:end], threads)
        best = model.search(job, weights, 1, threads)
        texts += [model.finish(job, best, index) for index in range(end - start)]
    return texts


def _write_translations(work: Work, model: Model, jobs: Iterator[Job], weights: Doubles) -> None:
    texts, seconds = [], 0.0
    with (work.folder / DERIVATIONS).open("w", encoding="utf-8", newline="\n") as derivations:
        for job in jobs:
            started = process_time()
            best = model.search(job, weights, 1, work.threads)
            seconds += process_time() - started
            for index in range(len(job.sources)):
                texts.append(model.finish(job, best, index))
                derivation = describe_derivation(job, best, index)
                print(json.dumps(derivation, ensure_ascii=False), file=derivations)
    write_output(work.folder, texts)
    work.facts["search_seconds"] = seconds


def _vector(weights: Mapping[str, float], settings: Decoding) -> Doubles:
    return np.array([weights.get(name, 0.0) for name in feature_names(settings.models)])
