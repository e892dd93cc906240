"""One set of a file as plain lines."""

from sgm.errors import InputError
from sgm.evaluation import column, union
from sgm.matching import match
from sgm.model import SegmentSet

_PREFIXES = {"source": "src", "reference": "ref", "output": "hyp", None: "set"}


def extract(sets: list[SegmentSet], name: str | None = None) -> list[str]:
    """The texts of the set called `name`, which may be left out if the file holds only one.

    The sets of one file come out line-parallel: in one order, and with an empty line where a
    reference does not cover a segment.
    """
    chosen = _pick(sets, name)
    peers = [each for each in sets if (each.setid, each.srclang) == (chosen.setid, chosen.srclang)]
    sources = [each for each in peers if each.role == "source"]
    frame = sources[0] if sources else union(peers)
    if chosen.role == "output":
        return match(chosen, frame)
    return [text or "" for text in column(chosen, frame)]


def _pick(sets: list[SegmentSet], name: str | None) -> SegmentSet:
    """By name, by site, or as `ref:NAME` and `hyp:NAME` where two roles share a name."""
    names = [each.name for each in sets]
    qualified = [f"{_PREFIXES[each.role]}:{each.name}" for each in sets]
    if name is None and len(sets) == 1:
        return sets[0]
    for labels in (names, qualified, [each.site for each in sets]):
        if name and labels.count(name) == 1:
            return sets[labels.index(name)]
    choices = ", ".join(map(repr, names if len(set(names)) == len(names) else qualified))
    problem = f"holds {len(sets)} sets" if name is None else f"no one set is called {name!r}"
    raise InputError(f"{problem}; give --name with one of {choices}", sets[0].path)
