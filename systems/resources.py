"""What a long piece of training may use."""

from typing import NamedTuple

from systems.threads import Progress, silent


class Resources(NamedTuple):
    """No result depends on them."""

    threads: int = 1
    memory: int = 2**32
    """In bytes."""
    progress: Progress = silent


MODEST = Resources()
