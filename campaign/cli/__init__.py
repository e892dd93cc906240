"""The `campaign` command.

A command's module imports what it needs inside the command, so that every command starts fast.
"""

import os
import sys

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
from metrics.errors import MetricError
from sgm.errors import InputError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def campaign(context: typer.Context) -> None:
    """Machine-translation evaluation campaigns, from raw corpora to scored submissions."""
    # OpenBLAS's idle threads cost CPU time, but the programs that users enter may want them.
    if context.invoked_subcommand not in ("run", "translate"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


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
    try:
        app()
    except (InputError, MetricError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
