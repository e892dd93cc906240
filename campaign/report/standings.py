"""Who is ahead on one set, and how sure that is."""

from itertools import combinations, product

from campaign.report.model import Comparison
from campaign.scoring.scoreboard import Scoreboard
from campaign.scoring.tables import score_table, signature_notes
from campaign.tables import Table
from metrics import Metric, MetricError
from metrics.significance import LEVEL, intervals, paired_bootstrap

MOST_VARIANTS = 100
"""Every pair is tested, which the points of a large grid would make slow."""


class Standings:
    """A comparison's systems from best to worst. Methods take systems by their place, from 0.

    `entrants` are the `ranked` systems and then the best variants. `metrics` are those that every
    system has a score for, and the first of them ranks.
    """

    def __init__(self, comparison: Comparison):
        self.comparison = comparison
        board = _scoreboard(comparison)
        shared = {
            name: metric
            for name, metric in board.metrics.items()
            if all(name in results for results in board.results.values())
        }
        if not shared:
            raise MetricError("no metric scored every system, so there is no ranking to report")
        self._board = board._replace(metrics={**shared, **board.metrics})
        self.metrics = list(shared.values())
        self.metric = self.metrics[0]
        entrants = {each.name: each for each in comparison.entrants}
        best_first = [entrants[name] for name in self._board.ranking()]
        variants = [each for each in best_first if each.role == "variant"][:MOST_VARIANTS]
        systems = [each for each in best_first if each.role != "variant"]
        self.ranked = systems or variants
        self.entrants = systems + variants
        results = [each.results[self.metric.name] for each in self.ranked]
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
        notes = ["↑ Higher is better. ↓ Lower is better. The best of each column is in bold."]
        notes += [note for note in signature_notes(self._board) if "METEOR" in note]
        results = {each.name: each.results for each in self.ranked}
        return score_table(self._board._replace(results=results))._replace(notes=notes)

    def _test_all_pairs(self) -> dict[tuple[str, int, int], float]:
        places = combinations(range(len(self.entrants)), 2)
        keys = [(metric.name, *pair) for metric, pair in product(self.metrics, places)]
        pairs = [
            (self.entrants[first].results[name], self.entrants[second].results[name])
            for name, first, second in keys
        ]
        p_values = paired_bootstrap(pairs, self.comparison.samples, self.comparison.seed)
        return dict(zip(keys, p_values, strict=True))


def _scoreboard(comparison: Comparison) -> Scoreboard:
    results = {each.name: each.results for each in comparison.entrants}
    metrics = {name: result.metric for each in results.values() for name, result in each.items()}
    return Scoreboard(metrics, comparison.signatures, results)
