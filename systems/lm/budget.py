"""How much memory a language model may take."""

from collections.abc import Sequence

import psutil


def memory_budget(gigabytes: float | None) -> int:
    """In bytes. By default a third of the machine's memory, in whole gigabytes."""
    return int(1e9 * (gigabytes or max(round(psutil.virtual_memory().total / 3e9), 1)))


def describe_pruning(least_counts: Sequence[int]) -> str:
    """What was left out of a model to fit its budget. Empty if nothing was."""
    orders = enumerate(least_counts, start=1)
    cuts = [f"{order}-grams seen fewer than {n} times" for order, n in orders if n > 1]
    return f"To fit in memory, the language model leaves out {', '.join(cuts)}." if cuts else ""
