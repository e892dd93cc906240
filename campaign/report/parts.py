"""Ways to divide a test set: by length, genre and document."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean, quantiles
from typing import NamedTuple

from metrics import Protocol
from sgm import EvaluationSet

LENGTH_BANDS = 6


class Division(NamedTuple):
    title: str
    parts: dict[str, list[int]]
    """The numbers of each part's segments."""
    note: str = ""


def divisions(test_set: EvaluationSet, protocol: Protocol) -> list[Division]:
    """By length, and by genre and by document where the set has several."""
    documents = [segment.document for segment in test_set.segments]
    named = [
        Division("genre", _group(document.genre for document in documents)),
        Division("document", _group(document.id for document in documents)),
    ]
    return [_by_length(test_set, protocol), *(each for each in named if len(each.parts) > 1)]


def _group(names: Iterable[str]) -> dict[str, list[int]]:
    parts = defaultdict(list)
    for number, name in enumerate(names):
        parts[name or "(none)"].append(number)
    return parts


def _by_length(test_set: EvaluationSet, protocol: Protocol) -> Division:
    """Bands of about equal size, since a news sentence is four times as long as a spoken one."""
    tokenize = protocol.tokenizer()
    lengths = [
        round(fmean([len(tokenize(text)) for text in references] or [0]))
        for references in test_set.references
    ]
    cuts = quantiles(lengths, n=LENGTH_BANDS) if len(lengths) > 1 else []
    bands = defaultdict(list)
    for number, length in enumerate(lengths):
        bands[bisect_right(cuts, length)].append(number)
    parts = {}
    for _, numbers in sorted(bands.items()):
        least, most = min(lengths[n] for n in numbers), max(lengths[n] for n in numbers)
        parts[f"{least}–{most}" if most > least else str(least)] = numbers
    return Division("length", parts, "Length is the mean number of tokens in the references.")
