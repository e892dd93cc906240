"""The options that `campaign score` and `campaign compare` share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from campaign.scoring.request import Request

_STANDARD_INPUT = Path("-")

Outputs = Annotated[
    list[Path] | None,
    Argument(metavar="HYP", help="Outputs, or a folder of them. By default, standard input."),
]
References = Annotated[
    list[Path], Option("-r", "--ref", metavar="REF", help="References; repeat for more files.")
]
Source = Annotated[Path | None, Option("-s", "--source", metavar="SRC", help="The source set.")]
Tests = Annotated[
    list[Path] | None, Option("-t", "--test", metavar="HYP", help="An output, as mteval takes it.")
]
Lang = Annotated[str | None, Option(help="The target language, if the files do not give it.")]
ProtocolName = Annotated[
    Literal["cwmt", "nist", "wmt", "iwslt05"], Option(help="Decides tokens, case and columns.")
]
Metrics = Annotated[
    list[str] | None,
    Option(
        "-m",
        "--metric",
        metavar="NAME",
        help="BLEUn, BLEUn-SBP, NISTn, GTM, mWER, mPER, ICT, METEOR, TER or chrF; repeat for more. "
        "The first ranks the systems.",
    ),
]
Cased = Annotated[
    bool | None, Option("--cased/--uncased", "-c", help="By default, as the protocol does.")
]
OutputFormat = Annotated[Literal["table", "json", "csv", "markdown", "latex"], Option()]
Synonyms = Annotated[bool, Option("--synonyms", help="Let METEOR match by nltk's WordNet.")]
WordNet = Annotated[
    Path | None, Option(metavar="DIR", help="Let METEOR match by the WordNet 3.0 in this folder.")
]
Paraphrases = Annotated[
    Path | None, Option(metavar="FILE", help="Let METEOR match by Meteor's paraphrase-en.gz.")
]
Ids = Annotated[
    Path | None, Option(metavar="FILE", help="Score only these segments: one id a line.")
]
Primary = Annotated[bool, Option("--primary", help="Score only files with `primary` in the name.")]
Encoding = Annotated[str, Option(help="Of files that declare none.")]
Jobs = Annotated[int | None, Option(min=1, help="Threads. By default, one for each core.")]


def request_from(options: dict[str, Any]) -> "Request":
    """The request in a command's arguments, which are named as in `campaign score`."""
    from campaign.scoring.request import Request

    outputs = [*(options["tests"] or ()), *(options["outputs"] or ())]
    if not outputs and sys.stdin.isatty():
        raise typer.BadParameter("name the files to score, or pipe an output in")
    derived = {
        "outputs": outputs or [_STANDARD_INPUT],
        "language": options["lang"],
        "metrics": _metric_names(options["metrics"] or []),
        "synonyms": options["wordnet"] or options["synonyms"],
    }
    request = Request._make((options | derived)[field] for field in Request._fields)
    if request.paths.count(_STANDARD_INPUT) > 1:
        raise typer.BadParameter("only one file can come from standard input")
    return request


def _metric_names(given: list[str]) -> list[str]:
    from metrics import MetricError, Protocol

    names = [name.strip() for listed in given for name in listed.split(",")]
    try:
        for name in names:
            Protocol().metric(name)
    except MetricError as error:
        raise typer.BadParameter(str(error), param_hint="--metric") from None
    return names
