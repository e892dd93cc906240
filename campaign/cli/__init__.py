"""The `campaign` command.

A command's module imports what it needs inside the command, so that every command starts fast.
"""

import gc
import os
import sys
from typing import Annotated

import typer

from campaign.cli.align import align
from campaign.cli.check import check
from campaign.cli.clean import clean
from campaign.cli.compare import compare
from campaign.cli.decode import decode
from campaign.cli.extract import extract
from campaign.cli.init import init
from campaign.cli.lm import lm
from campaign.cli.run import run
from campaign.cli.score import score
from campaign.cli.segment import segment
from campaign.cli.submit import submit
from campaign.cli.translate import translate
from campaign.console import say, use_utf8
from metrics.errors import MetricError
from sgm.errors import InputError

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"campaign {version('mt-campaign')}")
        raise typer.Exit


@app.callback()
def campaign(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Machine-translation evaluation campaigns, from raw corpora to scored submissions.

    \b
    Examples:
      campaign run cwmt2013
      campaign score -r test-ref.xml output.txt
    """
    # OpenBLAS's idle threads cost CPU time, but the programs that users enter may want them.
    if context.invoked_subcommand not in ("run", "translate"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What these commands read and import stays to the end, so the collector would find nothing.
    if context.invoked_subcommand in ("score", "compare", "extract", "submit", "check"):
        gc.set_threshold(100_000)


app.command()(run)
app.command()(init)
app.command()(translate)
app.command()(clean)
app.command()(score)
app.command()(compare)
app.command()(extract)
app.command()(submit)
app.command()(check)
app.command()(align)
app.command()(lm)
app.command()(decode)
app.add_typer(segment, name="segment")


def main() -> None:
    use_utf8()
    try:
        app()
    except (InputError, MetricError, OSError) as error:
        say(f"error: {error}")
        sys.exit(1)
