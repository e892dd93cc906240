"""Scores and significance as tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from campaign.scoring.comparison import Comparison
from campaign.scoring.scoreboard import Scoreboard, Unit
from campaign.tables import Cell, Column, Table
from metrics.significance import LEVEL, STRICT_LEVEL, SignTest
from sgm import Segment

_WIN, _LOSS, _DRAW = "●+", "●-", "○"


def score_table(board: Scoreboard, comparison: Comparison | None = None) -> Table:
    """The systems, best first. A comparison adds intervals and marks."""

    def cell(system: str, metric: str) -> Cell:
        if metric not in board.results[system]:
            return Cell(None)
        score = board.results[system][metric].score
        if not comparison:
            return Cell(score)
        p = comparison.bootstrap.get((system, metric), 1)
        mark = "**" if p < STRICT_LEVEL else "*" if p < LEVEL else ""
        return Cell(score, mark, comparison.intervals[system, metric])

    rows = [
        [Cell(system), *(cell(system, name) for name in board.metrics)]
        for system in board.ranking()
    ]
    notes = []
    if comparison:
        notes.append(f"95% intervals from {comparison.draws.samples:,} bootstrap samples.")
    if comparison and comparison.bootstrap:
        levels = f"* p < {LEVEL}, ** p < {STRICT_LEVEL}"
        notes.append(f"{levels} against {comparison.baseline}, by paired bootstrap.")
    columns = [Column("System"), *_metric_columns(board)]
    return Table("Scores", columns, rows, [*notes, *signature_notes(board)])


def parts_table(board: Scoreboard, unit: Unit, segments: Sequence[Segment]) -> Table:
    """Scores by segment, document or genre, with the systems together under each."""
    parts = {system: board.parts(system, unit, segments) for system in board.ranking()}
    rows = [
        [_label(part.labels), system, *map(part.scores.get, board.metrics)]
        for same_part in zip(*parts.values(), strict=True)
        for system, part in zip(parts, same_part, strict=True)
    ]
    columns = [Column(unit.capitalize()), Column("System"), *_metric_columns(board)]
    return Table(f"Scores by {unit}", columns, rows, signature_notes(board), grouped=True)


def p_value_table(board: Scoreboard, comparison: Comparison) -> Table:
    tests = {"bootstrap": comparison.bootstrap, "randomisation": comparison.randomisation}
    rows = [
        [system, test, *(p_values.get((system, metric)) for metric in board.metrics)]
        for system in board.ranking()
        if system != comparison.baseline
        for test, p_values in tests.items()
    ]
    columns = [Column("System"), Column("Test"), *(Column(name, ".4f") for name in board.metrics)]
    samples, trials, seed = comparison.draws
    note = f"Two-sided; {samples:,} samples, {trials:,} trials, seed {seed}."
    return Table(f"p-values against {comparison.baseline}", columns, rows, [note], grouped=True)


def sign_test_table(board: Scoreboard, comparison: Comparison) -> Table:
    """CWMT's matrix, with systems numbered by rank."""
    systems = board.ranking()
    rows = [
        [Cell(rank), Cell(system), *map(Cell, _verdicts(system, systems, comparison))]
        for rank, system in enumerate(systems, 1)
    ]
    ranks = (Column(str(rank), "d") for rank in range(1, len(systems) + 1))
    note = f"● p < {LEVEL}: the row wins (+) or loses (-) more segments. ○ Not significant."
    title = f"Sign test on {board.ranking_metric}"
    return Table(title, [Column("#", "d"), Column("System"), *ranks], rows, [note])


def ranking_table(board: Scoreboard, comparison: Comparison, sites: Mapping[str, str]) -> Table:
    """Who came where, and how sure that is. Equal scores share a rank."""
    systems = board.ranking()
    scores = [board.scores(system).get(board.ranking_metric) for system in systems]
    has_sites = any(sites.values())
    rows: list[list[str | float | None]] = []
    for system, score in zip(systems, scores, strict=True):
        names = [system, sites[system]] if has_sites else [system]
        verdicts = _verdicts(system, systems, comparison)
        rows.append([scores.index(score) + 1, *names, score, *map(verdicts.count, (_WIN, _LOSS))])
    columns = [
        Column("#", "d"),
        *map(Column, ["System", "Site"] if has_sites else ["System"]),
        _metric_columns(board)[0],
        Column("Wins", "d"),
        Column("Losses", "d"),
    ]
    note = "Wins and losses are those against other systems that the sign test finds significant."
    return Table("Ranking", columns, rows, [note])


def _verdicts(system: str, others: list[str], comparison: Comparison) -> list[str | None]:
    def verdict(test: SignTest) -> str:
        return _DRAW if test.p >= LEVEL else _WIN if test.better > test.worse else _LOSS

    tests = (comparison.sign_tests.get((system, other)) for other in others)
    return [verdict(test) if test else None for test in tests]


def signature_notes(board: Scoreboard) -> list[str]:
    """A line for each signature, with the metrics that have it."""
    metrics = defaultdict(list)
    for metric, signature in board.signatures.items():
        metrics[signature].append(metric)
    return [f"{', '.join(names)}: {signature}" for signature, names in metrics.items()]


def with_signatures(table: Table, board: Scoreboard) -> Table:
    """For CSV, which has no notes: the signatures in a last column."""
    signatures = "; ".join(signature_notes(board))
    return table._replace(
        columns=[*table.columns, Column("Signatures")],
        rows=[[*row, signatures] for row in table.rows],
    )


def _metric_columns(board: Scoreboard) -> list[Column]:
    return [Column(name, ".4f", metric.better) for name, metric in board.metrics.items()]


def _label(labels: dict[str, str]) -> str:
    return " ".join(filter(None, labels.values())) or "(none)"
