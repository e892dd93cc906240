"""What the built-in systems record about each translation."""

import json
from collections import Counter
from collections.abc import Sequence

from campaign.report.model import Entrant
from campaign.tables import Column, Table
from sgm import read_lines

LISTED = 12


def derivations_by_segment(entrants: Sequence[Entrant]) -> list[tuple[str, ...]]:
    """For each segment, each system's line of JSON, which the page parses only if it is shown."""
    columns = [
        list(read_lines(each.derivations)) if each.derivations else [""] * len(each.outputs)
        for each in entrants
    ]
    return list(zip(*columns, strict=True))


def unknown_words(title: str, entrants: Sequence[Entrant]) -> Table:
    """The source words for which each system had no rule."""
    rows: list[list[str | float]] = []
    for entrant in entrants:
        if not entrant.derivations:
            continue
        derivations = [json.loads(line) for line in read_lines(entrant.derivations)]
        words = Counter(each["source"][at] for each in derivations for at in each["unknown"])
        tokens = sum(len(each["source"]) for each in derivations)
        commonest = ", ".join(f"{word} ({count})" for word, count in words.most_common(LISTED))
        rows.append([entrant.name, words.total(), words.total() / max(tokens, 1), commonest])
    columns = [
        Column("System"),
        Column("Tokens", ",d"),
        Column("Share", ".1%"),
        Column("Commonest"),
    ]
    return Table(f"Unknown words: {title}", columns, rows)
