"""The scores of several systems on one test set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from metrics import Metric, Result
from sgm import Segment

Unit = Literal["segment", "document", "genre"]


class Part(NamedTuple):
    """One system's scores on a segment, a document or a genre, which `labels` name."""

    labels: dict[str, str]
    scores: dict[str, float]


class Scoreboard(NamedTuple):
    """`results[system][metric]` is missing where a metric refused. The first metric ranks."""

    metrics: Mapping[str, Metric]
    signatures: Mapping[str, str]
    results: Mapping[str, Mapping[str, Result]]

    @property
    def ranking_metric(self) -> str:
        return next(iter(self.metrics))

    def scores(self, system: str) -> dict[str, float]:
        return {metric: result.score for metric, result in self.results[system].items()}

    def ranking(self) -> list[str]:
        """The systems, best first by the first metric, with ties settled by the next."""

        def costs(system: str) -> list[float]:
            scores = self.scores(system)
            return [
                -metric.sign * scores[name] if name in scores else float("inf")
                for name, metric in self.metrics.items()
            ]

        return sorted(self.results, key=costs)

    def parts(self, system: str, unit: Unit, segments: Sequence[Segment]) -> list[Part]:
        """A system's scores on each segment, document or genre, in the order of the test set."""
        results = self.results[system]
        if unit == "segment":
            labels = [{"document": each.document.id, "segment": each.id} for each in segments]
            columns = {name: result.segment_scores.tolist() for name, result in results.items()}
        else:
            groups = defaultdict(list)
            for place, each in enumerate(segments):
                label = each.document.id if unit == "document" else each.document.genre
                groups[label].append(place)
            labels = [{unit: label} for label in groups]
            columns = {
                name: [result.of(places).score for places in groups.values()]
                for name, result in results.items()
            }
        return [
            Part(label, {name: column[row] for name, column in columns.items()})
            for row, label in enumerate(labels)
        ]
