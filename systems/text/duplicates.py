"""Noticing repeated lines in eight bytes a line."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from systems.arrays import Flags

Fingerprints = NDArray[np.uint64]


def fingerprints(texts: Iterable[str]) -> Fingerprints:
    digests = [blake2b(text.encode(), digest_size=8).digest() for text in texts]
    return np.frombuffer(b"".join(digests), np.uint64)


class Seen:
    """A set of fingerprints, kept in sorted runs that merge when they are of like size."""

    def __init__(self) -> None:
        self._runs: list[Fingerprints] = []

    def add(self, fingerprints: Fingerprints) -> Flags:
        """Add them, and tell which came for the first time."""
        new, first = np.unique(fingerprints, return_index=True)
        for run in self._runs:
            absent = run.take(np.searchsorted(run, new), mode="clip") != new
            new, first = new[absent], first[absent]
        while self._runs and len(self._runs[-1]) <= 2 * len(new):
            new = np.concatenate([self._runs.pop(), new])
            new.sort(kind="stable")
        if len(new):
            self._runs.append(new)
        is_new = np.zeros(len(fingerprints), np.bool_)
        is_new[first] = True
        return is_new
