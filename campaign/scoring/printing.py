"""Giving the user the results, in the format asked for."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from campaign.scoring import records, tables
from campaign.scoring.comparison import Comparison, Draws
from campaign.scoring.request import Outcome
from campaign.scoring.scoreboard import Unit
from campaign.tables import SUFFIXES, Format, Table, render, show
from sgm import InputError

OutputFormat = Format | Literal["table", "json"]

_TABLES = ("scores", "p-values", "sign-test", "ranking")


def print_scores(outcome: Outcome, units: Sequence[Unit], format: OutputFormat) -> None:
    board, segments = outcome.board, outcome.test_set.segments
    if format == "json":
        print(json.dumps(records.score_record(outcome, units), indent=2))
        return
    parts = [tables.parts_table(board, unit, segments) for unit in units]
    # A CSV file is one table, so there the scores of parts stand in for those of the whole.
    whole = (
        [] if parts and format == "csv" else [_noting_faults(tables.score_table(board), outcome)]
    )
    show(*(_signed(table, outcome, format) for table in (*whole, *parts)), format=format)


def print_comparison(outcome: Outcome, comparison: Comparison, format: OutputFormat) -> None:
    if format == "json":
        print(json.dumps(records.comparison_record(outcome, comparison), indent=2))
        return
    shown = _comparison_tables(outcome, comparison).values()
    show(*(_signed(table, outcome, format) for table in shown), format=format)


def check_table_folder(folder: Path, inputs: Sequence[Path]) -> None:
    """Refuse to write among the outputs, or over a file that is not one of a table's three."""
    if folder.exists() and any(path.exists() and folder.samefile(path) for path in inputs):
        raise InputError("--tables would write among the outputs; name another folder", folder)
    for name in _TABLES:
        found = [path for path in _table_files(folder, name).values() if path.exists()]
        if 0 < len(found) < len(SUFFIXES):
            raise InputError("--tables would overwrite this file; move it away", found[0])


def write_tables(outcome: Outcome, comparison: Comparison, folder: Path) -> None:
    """Each table in each format, in a file of its own. None of an earlier comparison stays."""
    folder.mkdir(parents=True, exist_ok=True)
    made = _comparison_tables(outcome, comparison)
    for name in _TABLES:
        for format, path in _table_files(folder, name).items():
            if name in made:
                path.write_bytes(render(_signed(made[name], outcome, format), format).encode())
            else:
                path.unlink(missing_ok=True)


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
    path.write_bytes(page.encode())


def _comparison_tables(outcome: Outcome, comparison: Comparison) -> dict[str, Table]:
    board = outcome.board
    shown = {"scores": _noting_faults(tables.score_table(board, comparison), outcome)}
    if len(board.results) > 1:
        shown["p-values"] = tables.p_value_table(board, comparison)
        shown["sign-test"] = tables.sign_test_table(board, comparison)
    if len(board.results) > 2:
        sites = {entry.name: entry.output.site for entry in outcome.entries}
        shown["ranking"] = _noting_faults(tables.ranking_table(board, comparison, sites), outcome)
    return shown


def _table_files(folder: Path, name: str) -> dict[Format, Path]:
    return {format: folder / f"{name}{suffix}" for format, suffix in SUFFIXES.items()}


def _noting_faults(table: Table, outcome: Outcome) -> Table:
    """A table may be read far from standard error, and must not pass for the whole field."""
    missing = [f"Left out for faults: {', '.join(outcome.left_out)}."] if outcome.left_out else []
    return table._replace(notes=[*missing, *outcome.doubts, *table.notes])


def _signed(table: Table, outcome: Outcome, format: OutputFormat) -> Table:
    return tables.with_signatures(table, outcome.board) if format == "csv" else table
