"""Who is ahead on one set, and how sure that is."""

from itertools import combinations, product

from campaign.report.model import Comparison, Entrant
from campaign.tables import Cell, Column, Table
from metrics import Metric, MetricError
from metrics.significance import intervals, paired_bootstrap

LEVEL = 0.05
STRICT_LEVEL = 0.01


class Standings:
    """A comparison's systems from best to worst. Methods take systems by their place, from 0.

    `metrics` are those that every system has a score for. The first of them ranks.
    """

    def __init__(self, comparison: Comparison):
        self.comparison = comparison
        entrants = comparison.entrants
        self._reported = {name: r.metric for each in entrants for name, r in each.results.items()}
        self.metrics = [
            metric
            for name, metric in self._reported.items()
            if all(name in each.results for each in entrants)
        ]
        if not self.metrics:
            raise MetricError("no metric scored every system, so there is no ranking to report")
        self.metric = self.metrics[0]
        self.entrants = sorted(entrants, key=self._merit, reverse=True)
        results = [each.results[self.metric.name] for each in self.entrants]
        self.scores = [result.score for result in results]
        self.intervals = intervals(results, comparison.samples, comparison.seed)
        self._p_values = self._test_all_pairs()

    def rank(self, place: int) -> int:
        """From 1. Equal scores share a rank."""
        return self.scores.index(self.scores[place]) + 1

    def p(self, first: int, second: int, metric: Metric | None = None) -> float:
        if first == second:
            return 1.0
        return self._p_values[(metric or self.metric).name, min(first, second), max(first, second)]

    def significance(self, first: int, second: int, metric: Metric | None = None) -> str:
        """As in "the difference is significant (p = 0.012)"."""
        p = self.p(first, second, metric)
        words = "significant" if p < LEVEL else "not significant"
        return f"{words} (p < 0.001)" if p < 0.001 else f"{words} (p = {p:.3f})"

    def table(self) -> Table:
        """Every metric, even one that refused some system's output."""
        columns = [
            Column(name, ".4f", "higher" if metric.higher_is_better else "lower")
            for name, metric in self._reported.items()
        ]
        rows = [
            [Cell(each.name)]
            + [Cell(each.results[n].score if n in each.results else None) for n in self._reported]
            for each in self.entrants
        ]
        notes = ["↑ Higher is better. ↓ Lower is better. The best of each column is in bold."]
        return Table("All metrics", [Column("System"), *columns], rows, notes)

    def _merit(self, entrant: Entrant) -> float:
        score = entrant.results[self.metric.name].score
        return score if self.metric.higher_is_better else -score

    def _test_all_pairs(self) -> dict[tuple[str, int, int], float]:
        places = combinations(range(len(self.entrants)), 2)
        keys = [(metric.name, *pair) for metric, pair in product(self.metrics, places)]
        pairs = [
            (self.entrants[first].results[name], self.entrants[second].results[name])
            for name, first, second in keys
        ]
        p_values = paired_bootstrap(pairs, self.comparison.samples, self.comparison.seed)
        return dict(zip(keys, p_values, strict=True))
