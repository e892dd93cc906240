"""How much memory a language model may take."""

from typing import NamedTuple

BYTES_PER_NGRAM = 40
"""What an n-gram costs in the decoders' automaton. Estimating it takes less."""
MOST_NGRAMS = 600_000_000
"""The states of three such models can be numbered in 32 bits."""


def model_size(gigabytes: float | None, memory: int) -> int:
    """In bytes. By default a quarter of `memory`, rounded so that like machines agree."""
    quarter = memory / 4e9
    return int(1e9 * (gigabytes or round(quarter, 0 if quarter > 2 else 1) or quarter))


def room_in(size: int) -> int:
    """How many n-grams fit in so many bytes."""
    return min(size // BYTES_PER_NGRAM, MOST_NGRAMS)


class Pruning(NamedTuple):
    """What was left out of a model to fit its size."""

    size: int
    seen: int
    kept: int
    least_counts: list[int]
    """For each order from 1, the count below which n-grams were left out."""

    def describe(self) -> str:
        """Empty if nothing was."""
        orders = enumerate(self.least_counts, start=1)
        cuts = ", ".join(f"{order}-grams seen fewer than {n} times" for order, n in orders if n > 1)
        return cuts and (
            f"To fit in {self.size / 1e9:.3g} GB, the language model keeps {self.kept:,} of "
            f"{self.seen:,} n-grams. It leaves out {cuts}."
        )
