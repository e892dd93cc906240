"""`campaign check`."""

from pathlib import Path
from typing import Annotated

import typer

from campaign.console import say
from campaign.tables.model import printable
from sgm import Dialect, read_source


def check(
    submissions: Annotated[
        list[Path], typer.Argument(metavar="SUBMISSION", help="Files, or a folder of them.")
    ],
    source: Annotated[Path, typer.Option("-s", "--source", help="The source set.")],
    dialect: Annotated[
        Dialect | None, typer.Option(help="The dialect that the organisers ask for.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of a source that declares none.")] = "utf-8",
) -> None:
    """List every fault of each submission.

    It also warns of what costs points. The exit status is 1 only if there is a fault.

    \b
    Examples:
      campaign check -s test-src.xml ce-2013-lab-primary-a.xml
      campaign check -s test-src.xml submissions
    """
    from campaign.scoring.folders import files_in
    from sgm.check import check_submission

    source_set = read_source(source, encoding)
    files, faulty = files_in(submissions, but=[source]), []
    for file in files:
        verdict = check_submission(file, source_set, dialect)
        print(*map(printable, [*verdict.messages(), verdict.summary()]), sep="\n", flush=True)
        if verdict.faults:
            faulty.append(verdict.path)
    if faulty and len(files) > 1:
        say(f"Faults in {len(faulty)} of {len(files)} files: {', '.join(faulty)}")
    raise typer.Exit(int(bool(faulty)))
