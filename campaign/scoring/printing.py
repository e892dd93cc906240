"""Giving the user the results, in the format asked for."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from campaign.scoring import records, tables
from campaign.scoring.comparison import Comparison, Draws
from campaign.scoring.request import Outcome
from campaign.scoring.scoreboard import Unit
from campaign.tables import Format, Table, show

OutputFormat = Format | Literal["table", "json"]


def print_scores(outcome: Outcome, units: Sequence[Unit], format: OutputFormat) -> None:
    board, segments = outcome.board, outcome.test_set.segments
    if format == "json":
        _print_json(records.score_record(board, units, segments), outcome)
        return
    parts = [tables.parts_table(board, unit, segments) for unit in units]
    # A CSV file is one table, so there the scores of parts stand in for those of the whole.
    whole = [] if parts and format == "csv" else [tables.score_table(board)]
    _print_tables([*whole, *parts], outcome, format)


def print_comparison(outcome: Outcome, comparison: Comparison, format: OutputFormat) -> None:
    board = outcome.board
    if format == "json":
        record = records.score_record(board, (), ())
        records.add_comparison(record, comparison)
        _print_json(record, outcome)
        return
    shown = [tables.score_table(board, comparison)]
    if len(board.results) > 1:
        shown.append(tables.p_value_table(board, comparison))
        shown.append(tables.sign_test_table(board, comparison.sign_tests))
    _print_tables(shown, outcome, format)


def write_page(outcome: Outcome, draws: Draws, path: Path) -> None:
    from campaign.report import model
    from campaign.report.page import comparison_page

    board, frame = outcome.board, outcome.test_set.frame
    comparison = model.Comparison(
        frame.setid or Path(frame.path).name,
        outcome.test_set,
        outcome.protocol,
        [model.Entrant(name, texts, board.results[name]) for name, texts, _ in outcome.entries],
        board.signatures,
        notes=outcome.problems,
        samples=draws.samples,
        seed=draws.seed,
    )
    page = comparison_page(comparison)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")


def _print_json(record: records.Record, outcome: Outcome) -> None:
    if outcome.problems:
        record["problems"] = outcome.problems
    print(json.dumps(record, indent=2))


def _print_tables(shown: list[Table], outcome: Outcome, format: Format | Literal["table"]) -> None:
    if format == "csv":
        shown = [tables.with_signatures(table, outcome.board) for table in shown]
    show(*shown, format=format)
