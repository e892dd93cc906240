"""`campaign score`."""

from enum import StrEnum
from typing import Annotated

import typer

from campaign.cli import scoring_options as shared


class Unit(StrEnum):
    SEGMENT = "segment"
    DOCUMENT = "document"
    GENRE = "genre"


def score(
    references: shared.References,
    outputs: shared.Outputs = None,
    source: shared.Source = None,
    tests: shared.Tests = None,
    lang: shared.Lang = None,
    protocol: shared.ProtocolName = "cwmt",
    metrics: shared.Metrics = None,
    cased: shared.Cased = None,
    format: shared.OutputFormat = "table",
    by: Annotated[list[Unit] | None, typer.Option(help="Also score each of these.")] = None,
    ids: shared.Ids = None,
    primary: shared.Primary = False,
    synonyms: shared.Synonyms = False,
    wordnet: shared.WordNet = None,
    paraphrases: shared.Paraphrases = None,
    encoding: shared.Encoding = "utf-8",
    jobs: shared.Jobs = None,
) -> None:
    """Score outputs as the official scorers do.

    Files may be SGM, XML or plain text. A broken output is named and left out, and the exit
    status is then 1.

    \b
    Examples:
      campaign score -r test-ref.xml ce-2013-*.xml
      campaign score -r ref1.txt -r ref2.txt --lang zh --metric BLEU5-SBP < output.txt
    """
    request = shared.request_from(locals())
    from campaign.scoring.printing import print_scores
    from campaign.scoring.request import fulfil

    outcome = fulfil(request)
    print_scores(outcome, [unit.value for unit in by or ()], format)
    raise typer.Exit(int(outcome.failed))
