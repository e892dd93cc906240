"""How much of a test set training has seen."""

from collections.abc import Sequence
from pathlib import Path

from sgm import read_lines
from systems.step import Work
from systems.text.cleaning import match_key
from systems.text.files import SOURCE
from systems.text.normalizer import normalize


def count_overlap(work: Work, cleaned: Path, segments: Sequence[str], language: str) -> None:
    """Report how many of `segments` are the source of a cleaned training pair."""
    keys = [match_key(normalize(segment, language)) for segment in segments]
    trained = set(keys).intersection(map(match_key, read_lines(cleaned / SOURCE)))
    seen = sum(key in trained for key in keys)
    work.facts["overlap"] = {"segments": len(keys), "in_training": seen}
