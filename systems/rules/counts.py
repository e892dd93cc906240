"""What extraction has counted of some rules, from which their features are computed."""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import shake_128
from math import prod

import numpy as np

from systems.arrays import Doubles, Flags, Floats, Records
from systems.rules.grammar import FIRST_GAP, MATCH, SECOND_GAP
from systems.rules.tallies import PATTERN, TALLY

_PROBE_SIZE = 2000


@dataclass(frozen=True)
class Counts:
    """Every array has an entry for each rule."""

    tally: Records
    """Its `TALLY`."""
    source: Records
    """The `PATTERN` of its source side."""
    skeleton: Records
    """A `MATCH` of that side, without the gaps at its edges."""
    alignments: int
    sentences: int
    """Of the corpus."""

    @cached_property
    def gaps(self) -> Floats:
        first, second = self._gap_places
        return np.add(first.any(axis=1), second.any(axis=1), dtype=np.float32)

    @property
    def swapped(self) -> Flags:
        """Whether it has two gaps, and the target side turns them round."""
        first, second = self._gap_places
        return np.asarray((self.gaps == 2) & (second.argmax(axis=1) < first.argmax(axis=1)))

    @property
    def source_words(self) -> Doubles:
        inner_gaps = self.skeleton["size1"] + self.skeleton["size2"]
        return np.asarray(self.skeleton["length"] - inner_gaps, np.float64)

    @cached_property
    def target_words(self) -> Doubles:
        return np.asarray(self.tally["size"] - self.gaps)

    @cached_property
    def seen(self) -> Floats:
        """How often it was seen in the sample, in the mean over the alignments."""
        return np.asarray(self.tally["count"] / self.alignments)

    @cached_property
    def in_corpus(self) -> Floats:
        """That count, scaled up to the corpus."""
        return np.asarray(self.tally["count"] * self.source["occurrences"] / self.source["sampled"])

    @property
    def target_in_corpus(self) -> Floats:
        """The occurrences of its target side. One without words occurs once a sentence."""
        found = np.where(self.target_words > 0, self.tally["target_count"], self.sentences)
        return np.asarray(np.maximum(found, self.in_corpus))

    @cached_property
    def _gap_places(self) -> list[Flags]:
        words = self.tally["words"]
        used = np.arange(words.shape[1]) < self.tally["size"][:, None]
        return [used & (words == gap) for gap in (FIRST_GAP, SECOND_GAP)]


@cache
def probe() -> Counts:
    """Made-up counts, the same on every machine, on which to tell whether a feature has changed.

    Stored weights name features by their values on these, so the draws must stay as they are.
    """
    tally, source = _made_up("tally", TALLY), _made_up("source", PATTERN)
    return Counts(tally, source, _made_up("skeleton", MATCH), alignments=4, sentences=100_000)


def _made_up(kind: str, record: np.dtype[np.void]) -> Records:
    """Each field is drawn from its name. Doubles keep rounding out of the fingerprints."""
    shapes = {name: record[name].shape for name in record.names or ()}
    rows = np.zeros(_PROBE_SIZE, [(name, "f8", shape) for name, shape in shapes.items()])
    for name, shape in shapes.items():
        bits = shake_128(f"{kind}.{name}".encode()).digest(4 * _PROBE_SIZE * prod(shape))
        uniform = np.frombuffer(bits, "<u4").reshape(-1, *shape) / 2**32
        rows[name] = _plausible(name, record[name].base, uniform)
    return rows


def _plausible(name: str, dtype: np.dtype[np.generic], uniform: Doubles) -> Doubles:
    if name.endswith("lexical"):
        return -20 * uniform
    if name in ("words", "links"):
        return np.floor(12 * uniform) + SECOND_GAP
    if name in ("size", "length"):
        return np.floor(14 * uniform) + 1
    if name.endswith("unaligned") or dtype.kind == "i":
        return np.floor(4 * uniform)
    return np.floor(10 ** (6 * uniform**3))  # counts, of which most are small
