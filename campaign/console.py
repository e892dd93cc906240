"""Standard output and standard error, whatever the locale and whatever is in users' text."""

import os
import sys
from io import TextIOWrapper

from campaign.tables.model import printable


def use_utf8() -> None:
    """Files and pipes get UTF-8 with LF. A terminal keeps its encoding, and escapes what it lacks.

    Where Python takes file names for ASCII, as it can under `LC_ALL=C`, it could not even open a
    Chinese one. Only a fresh start in its UTF-8 mode changes that.
    """
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONUTF8": "1"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def say(message: str) -> None:
    """Write to standard error, with whatever would steer a terminal spelt out."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def tell(kind: str, problem: str) -> str:
    """Say an error, a warning or a note on one line. Returns `problem`."""
    say(f"{kind}: {printable(problem)}")
    return problem
