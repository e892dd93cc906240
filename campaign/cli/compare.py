"""`campaign compare`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from campaign.cli import scoring_options as shared
from sgm.errors import InputError


def compare(
    references: shared.References,
    outputs: shared.Outputs = None,
    source: shared.Source = None,
    tests: shared.Tests = None,
    lang: shared.Lang = None,
    protocol: shared.ProtocolName = "cwmt",
    metrics: shared.Metrics = None,
    cased: shared.Cased = None,
    format: shared.OutputFormat = "table",
    baseline: Annotated[
        str | None,
        Option(metavar="NAME", help="The system to test against. By default, the first."),
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a report.")] = None,
    tables: Annotated[
        Path | None, Option(metavar="DIR", help="Also write the tables as Markdown, CSV and LaTeX.")
    ] = None,
    samples: Annotated[int, Option(min=100, max=100_000, help="Of the bootstrap.")] = 1_000,
    trials: Annotated[int, Option(min=100, max=100_000, help="Of randomisation.")] = 10_000,
    seed: Annotated[int, Option(min=0, help="Of the random draws.")] = 12_345,
    ids: shared.Ids = None,
    primary: shared.Primary = False,
    synonyms: shared.Synonyms = False,
    wordnet: shared.WordNet = None,
    paraphrases: shared.Paraphrases = None,
    encoding: shared.Encoding = "utf-8",
    jobs: shared.Jobs = None,
) -> None:
    """Score and rank outputs, and test whether they differ.

    Every score gets a 95% interval, and p-values against the baseline by paired bootstrap and
    approximate randomisation. All pairs get a sign test on the first metric.

    \b
    Examples:
      campaign compare -r test-ref.xml baseline.txt new.txt --html report.html
      campaign compare -r test-ref.xml --ids realSegID.txt --primary submissions --tables results
    """
    request = shared.request_from(locals())
    from campaign.scoring import comparison, printing
    from campaign.scoring.request import fulfil

    if html and html.exists():
        _refuse_to_overwrite(html, request.paths)
    if tables:
        printing.check_table_folder(tables, request.paths)
    outcome = fulfil(request)
    draws = comparison.Draws(samples, trials, seed)
    compared = comparison.compare(outcome.board, baseline, draws)
    printing.print_comparison(outcome, compared, format)
    if tables:
        printing.write_tables(outcome, compared, tables)
    if html:
        printing.write_page(outcome, draws, html)
    raise typer.Exit(int(outcome.failed))


def _refuse_to_overwrite(html: Path, inputs: list[Path]) -> None:
    if html.suffix.lower() not in (".html", ".htm"):
        raise InputError("--html would overwrite this file; give a name that ends in .html", html)
    if any(path.exists() and html.samefile(path) for path in inputs):
        raise InputError("--html would overwrite this input; give another name", html)
