"""`campaign extract`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def extract(
    file: Annotated[Path, typer.Argument(help="A set in any format; - is standard input.")],
    name: Annotated[
        str | None, typer.Option(help="The reference or system to print; src is the source.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of a file that declares none.")] = "utf-8",
) -> None:
    """Print a set as plain text, one line a segment.

    \b
    Example:
      campaign extract dev-ref.xml --name 2 > dev-ref2.txt
    """
    from sgm import extraction, read_sets

    lines = extraction.extract(read_sets(file, encoding), name)
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)
