"""Which segments of a test set are scored."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sgm import EvaluationSet, InputError, Segment, SegmentSet, read_lines


class Selection(NamedTuple):
    """`scored` is the part of `whole` that counts, at `places`. `hidden` if a list chose it."""

    whole: EvaluationSet
    scored: EvaluationSet
    places: Sequence[int]
    hidden: bool

    def match(self, output: SegmentSet) -> list[str]:
        """The scored texts of an output, which may hold all segments or only the scored ones."""
        if self.hidden and output.has_ids and self.whole.frame.has_ids:
            return self.scored.match(output, allow_extra=True)
        if len(output.segments) == len(self.places):
            return self.scored.match(output)
        texts = self.whole.match(output)
        return [texts[place] for place in self.places]


def select(whole: EvaluationSet, ids: Path | None, encoding: str) -> Selection:
    """The segments that the file `ids` lists, or else all that some reference covers."""
    covered = [place for place, is_covered in enumerate(whole.covered) if is_covered]
    places = _listed(ids, whole.segments, covered, encoding) if ids else covered
    scored = whole._replace(
        frame=whole.frame._replace(segments=tuple(whole.segments[place] for place in places)),
        sources=whole.sources and tuple(whole.sources[place] for place in places),
        references=tuple(whole.references[place] for place in places),
        covered=(True,) * len(places),
    )
    return Selection(whole, scored, places, hidden=ids is not None)


def _listed(
    path: Path, segments: Sequence[Segment], covered: list[int], encoding: str
) -> list[int]:
    """Each line of the file is a segment's id, or its document's id and its own."""
    by_name = defaultdict(list)
    for place in covered:
        by_name[segments[place].id].append(place)
        by_name[" ".join(" ".join(segments[place].key).split())].append(place)
    places: set[int] = set()
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not (name := " ".join(line.split())):
            continue
        found = set(by_name[name])
        if not found:
            message = f"the references have no segment {name[:60]!r}; give one of their ids a line"
            raise InputError(message, path, number)
        if len(found) > 1:
            message = (
                f"several documents have a segment {name!r}; write the document's id before it"
            )
            raise InputError(message, path, number)
        places |= found
    if not places:
        raise InputError("lists no segment; give one id a line", path)
    return sorted(places)
