"""The steps that score an output, and that measure one row of a study against another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from campaign.results import Gain
from metrics import Metric, Protocol, Result, Scorer
from metrics.protocols import VERSION
from metrics.references import Batch
from metrics.sentences import Floats
from metrics.significance import intervals, paired_bootstrap
from sgm import read_lines
from systems.kind import OUTPUT
from systems.step import Step, Work


@dataclass(frozen=True)
class Yardstick:
    """All that scores depend on, besides the output."""

    references: tuple[tuple[str, ...], ...]
    protocol: str
    language: str
    metrics: tuple[str, ...]
    cased: bool | None = None

    def scorer(self, threads: int) -> Scorer:
        protocol = Protocol(self.protocol, self.language, self.cased)
        return Scorer(self.references, protocol, self.metrics, threads)


def score_step(label: str, output: Step, yardstick: Yardstick) -> Step:
    """Its facts are "scores", "signatures" and "refused"."""
    return Step(label, score, {"output": output, "yardstick": yardstick}, VERSION)


def gain_step(label: str, row: list[Step], baseline: list[Step], yardstick: Yardstick) -> Step:
    """Its facts are "gains" and "signatures". Each side has an output for each tuning seed."""
    return Step(label, compare, {"row": row, "baseline": baseline, "yardstick": yardstick}, VERSION)


def score(work: Work, output: Path, yardstick: Yardstick) -> None:
    scorer = yardstick.scorer(work.threads)
    scores = scorer.score(list(read_lines(output / OUTPUT)))
    for name, result in scores.items():
        np.save(work.folder / f"{name}.npy", result.statistics)
    work.facts["scores"] = {name: result.score for name, result in scores.items()}
    work.facts["signatures"] = scorer.signatures
    work.facts["refused"] = [str(error) for error in scores.refused.values()]


def stored_results(folder: Path, protocol: Protocol, metrics: Iterable[str]) -> dict[str, Result]:
    """The statistics that `score` left in its folder."""
    return {
        name: Result(protocol.metric(name), np.load(folder / f"{name}.npy")) for name in metrics
    }


def compare(work: Work, row: list[Path], baseline: list[Path], yardstick: Yardstick) -> None:
    scorer = yardstick.scorer(work.threads)
    scores = {path: scorer.score(list(read_lines(path / OUTPUT))) for path in {*row, *baseline}}
    work.facts["signatures"] = scorer.signatures
    work.facts["gains"] = {
        name: gain([scores[path][name] for path in row], [scores[path][name] for path in baseline])
        for name in scorer.metrics
    }


def gain(row: Sequence[Result], baseline: Sequence[Result]) -> Gain:
    """The difference of two means over seeds, by a bootstrap that draws alike for all of them."""
    mean, base = _blend(row), _blend(baseline)
    difference = _blend([mean, base], weights=[1, -1])
    return Gain(
        score=mean.score,
        spread=float(np.std([each.score for each in row], ddof=1)) if len(row) > 1 else None,
        gain=difference.score,
        relative=difference.score / base.score if base.score else None,
        interval=intervals([difference])[0],
        p=paired_bootstrap([(mean, base)])[0],
    )


class _Blend(Metric):
    """A weighted sum of the scores of results whose statistics stand side by side."""

    name = "blend"

    def __init__(self, results: Sequence[Result], weights: Sequence[float]):
        self._terms = list(zip(weights, (result.metric for result in results), strict=True))
        self._cuts = np.cumsum([result.statistics.shape[1] for result in results])[:-1]

    def statistics(self, batch: Batch) -> Floats:
        return np.hstack([metric.statistics(batch) for _, metric in self._terms])

    def score(self, totals: Floats) -> Floats:
        parts = zip(self._terms, np.split(totals, self._cuts, axis=-1), strict=True)
        return np.asarray(sum(weight * metric.score(part) for (weight, metric), part in parts))


def _blend(results: Sequence[Result], weights: Sequence[float] = ()) -> Result:
    """By default, the mean."""
    metric = _Blend(results, weights or [1 / len(results)] * len(results))
    return Result(metric, np.hstack([result.statistics for result in results]))
