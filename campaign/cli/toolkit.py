"""What the commands that work on tokenized text have in common."""

import errno
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TYPE_CHECKING, Annotated

import typer

from campaign.compiling import announce_compiling
from sgm.errors import InputError

if TYPE_CHECKING:
    from systems.threads import Progress

Encoding = Annotated[str, typer.Option(help="Of the text files.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use.  [default: all]")]


def print_text(pieces: Iterable[str]) -> None:
    """Write UTF-8 to standard output, whatever the locale."""
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.buffer.flush()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For corpora and counts that memory may not hold. A terminated command removes it too."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with TemporaryDirectory(prefix="campaign-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG):
            raise
        cure = "make room, or set TMPDIR to a folder on another disk"
        raise InputError(f"no room in {gettempdir()}, or for the output; {cure}") from None
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def working(label: str) -> Iterator["Progress"]:
    """Tell of any compiling, and show a terminal how far the work is and how long it will take."""
    with announce_compiling():
        if not sys.stderr.isatty():
            yield lambda done, total: None
            return
        from rich import console, progress

        errors = console.Console(stderr=True)
        with progress.Progress(console=errors, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
