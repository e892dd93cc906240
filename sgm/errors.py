"""The error that every reader of users' files raises."""

from collections.abc import Callable
from pathlib import Path

# Takes a message and a line. A reader's callback raises; the checker's takes note and returns.
OnFault = Callable[[str, int | None], None]


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the line and the cure."""

    def __init__(self, message: str, path: Path | str | None = None, line: int | None = None):
        place = ":".join(str(part) for part in (path, line) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)
        self.message = message
        self.path = path
        self.line = line
