"""`campaign check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sgm import Dialect, read_source


def check(
    submissions: Annotated[list[Path], typer.Argument(metavar="SUBMISSION...")],
    source: Annotated[Path, typer.Option("-s", "--source", help="The source set.")],
    dialect: Annotated[
        Dialect | None, typer.Option(help="The dialect that the organisers ask for.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of a source that declares none.")] = "utf-8",
) -> None:
    """List every fault of each submission, and warn of what costs points.

    The exit status is 1 if there is a fault. Warnings alone leave it 0.

    \b
    Example:
      campaign check -s test-src.xml ce-2013-lab-primary-a.xml
    """
    from sgm.check import check_submission

    source_set = read_source(source, encoding)
    failed = False
    for path in submissions:
        verdict = check_submission(path, source_set, dialect)
        report = "".join(f"{line}\n" for line in (*verdict.messages(), verdict.summary()))
        sys.stdout.buffer.write(report.encode(errors="backslashreplace"))
        failed |= bool(verdict.faults)
    raise typer.Exit(int(failed))
