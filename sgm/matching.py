"""Pairing the segments of two sets: by document and id, or by position if one is plain text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sgm.errors import InputError
from sgm.model import Segment, SegmentSet


class Pairing(NamedTuple):
    """`partners` has an entry for each segment of the source. `extra` pair with none of them."""

    partners: Sequence[Segment | None]
    extra: Sequence[Segment]


def pair(translation: SegmentSet, source: SegmentSet) -> Pairing:
    """Find the partner of each segment of `source`, which may also be a reference.

    Blank lines that follow a complete plain text, as editors leave them, are not segments.
    """
    size = len(source.segments)
    if not (translation.has_ids and source.has_ids):
        padding = [None] * (size - len(translation.segments))
        surplus = translation.segments[size:]
        blank_tail = not translation.has_ids and not any(each.text.strip() for each in surplus)
        return Pairing([*translation.segments[:size], *padding], () if blank_tail else surplus)
    flat = not (translation.segments[0].document.id and source.segments[0].document.id)
    remaining = dict(zip(_keys(translation, flat), translation.segments, strict=True))
    partners = [remaining.pop(key, None) for key in _keys(source, flat)]
    return Pairing(partners, list(remaining.values()))


def _keys(segment_set: SegmentSet, flat: bool) -> Sequence[object]:
    return flat_ids(segment_set) if flat else [segment.key for segment in segment_set.segments]


def flat_ids(segment_set: SegmentSet) -> list[str]:
    """Ids for files without documents: the segments' own if they differ, else `DOCUMENT_ID`."""
    ids = [segment.id for segment in segment_set.segments]
    if len(set(ids)) < len(ids):
        ids = ["_".join(segment.key) for segment in segment_set.segments]
    return [re.sub(r"[\s\\]", "_", each) for each in ids]


def match(output: SegmentSet, source: SegmentSet, *, allow_extra: bool = False) -> list[str]:
    """The texts of `output` in the order of `source`. A missing segment is an error.

    So is a segment that `source` lacks, unless `allow_extra` is set and both sets have ids.
    """
    partners, extra = pair(output, source)
    counts = count_mismatch(output, source)
    for segment, partner in zip(source.segments, partners, strict=True):
        if partner is None:
            message = f"{counts}{segment.label} is the first that is missing"
            cure = "give every segment, even if empty"
            if not (source.has_ids or segment.text.strip()):
                cure = f"add it, or remove the blank lines at the end of {source.path}"
            raise InputError(f"{message}; {cure}", output.path)
    if extra and not (allow_extra and output.has_ids and source.has_ids):
        raise unexpected(extra[0], output, source)
    return [partner.text for partner in partners if partner]


def count_mismatch(translation: SegmentSet, source: SegmentSet) -> str:
    """The start of a message that gives both sizes, or nothing if they are equal."""
    found, expected = len(translation.segments), len(source.segments)
    if found == expected:
        return ""
    unit = "segment" if translation.has_ids else "line"
    plural = "" if found == 1 else "s"
    return f"{translation.name!r} has {found} {unit}{plural} but {source.path} has {expected}: "


def unexpected(segment: Segment, translation: SegmentSet, source: SegmentSet) -> InputError:
    """The error for a segment of `translation` that pairs with nothing."""
    message = f"{count_mismatch(translation, source)}{segment.label} is not in {source.path}"
    cure = "remove it, or check that the files are of one test set"
    return InputError(f"{message}; {cure}", translation.path, segment.line)
