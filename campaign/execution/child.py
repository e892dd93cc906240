"""A process of ours that runs calls, and can be stopped in the middle of one."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from campaign.execution.errors import DeathError
from systems.processes import kill_tree

Result = TypeVar("Result")

# Ctrl-C reaches all processes of the terminal. Only the parent acts on it, by killing the others.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from campaign.execution.worker import serve; serve()"
)


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """One call at a time. It raises only the errors of `campaign.execution.errors`."""
        process, message = self._process, pickle.dumps((function, arguments))
        assert process.stdin and process.stdout
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            succeeded, value = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise DeathError(
                f"its process died with status {process.wait()}; check that the disk has room, "
                "and if memory ran out, a lower --jobs runs fewer steps at once"
            ) from None
        if not succeeded:
            raise value
        return cast(Result, value)

    def kill(self) -> None:
        """End the process and all that it started. A call under way raises `DeathError`."""
        if self.is_alive:
            kill_tree(self._process.pid)

    def close(self) -> None:
        """Kill the process and free its pipes. No call may be under way."""
        self.kill()
        with suppress(OSError), self._process:
            pass
