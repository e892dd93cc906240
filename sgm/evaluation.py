"""A test set's source and references, lined up segment by segment for scoring."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sgm.errors import InputError
from sgm.languages import language_code
from sgm.lines import Encodings, encoding_of
from sgm.matching import match, pair, unexpected
from sgm.model import Segment, SegmentSet
from sgm.reader import read_sets, read_source, with_role


class EvaluationSet(NamedTuple):
    """The segments to be scored. `sources` and `references` are in the order of `segments`.

    A segment's references are those that cover it and are not blank, so their number varies, and
    can be zero. `covered` says whether any reference has the segment, even as a blank.
    `frame` gives the order and the ids: it is the source, if that has ids.
    """

    frame: SegmentSet
    sources: tuple[str, ...] | None
    references: tuple[tuple[str, ...], ...]
    covered: tuple[bool, ...]
    source_language: str | None
    target_language: str | None

    @property
    def segments(self) -> tuple[Segment, ...]:
        """For their `id`, `document.id` and `document.genre`."""
        return self.frame.segments

    def match(self, output: SegmentSet, *, allow_extra: bool = False) -> list[str]:
        """The texts of `output` in the order of `segments`; see `sgm.match`."""
        return match(output, self.frame, allow_extra=allow_extra)


def read_evaluation_set(
    references: Sequence[Path | str],
    source: Path | str | None = None,
    encoding: Encodings = "utf-8",
    target_language: str | None = None,
) -> EvaluationSet:
    """Read and line up reference files and a source file; at least one file must be given.

    Without `source`, one that stands in a reference file is used. `target_language` chooses
    among references in several languages, and is the answer where the files name none.
    """
    files = [read_sets(path, encoding_of(path, encoding)) for path in references]
    embedded = [each for sets in files[:1] for each in sets if each.role == "source"]
    sources = embedded if source is None else [read_source(source, encoding_of(source, encoding))]
    source_set = sources[0] if len(sources) == 1 else None
    language = language_code(target_language or "")
    chosen = [each for sets in files for each in _choose(sets, source_set, language)]
    return line_up(chosen, source_set, language)


def _choose(
    sets: list[SegmentSet], source: SegmentSet | None, language: str | None
) -> list[SegmentSet]:
    """The references of a file that belong to this test set and language.

    They are sorted by `site`, as CWMT's scorer has them, since ties in mWER and ICT go by order.
    """
    sets = with_role(sets, "reference")
    sets = [each for each in sets if source and each.setid == source.setid] or sets
    sets = [each for each in sets if language and each.target_language == language] or sets
    if len(setids := {each.setid for each in sets}) > 1:
        message = f"holds several test sets {sorted(setids)}; give the source of one of them"
        raise InputError(message, sets[0].path)
    return sorted(sets, key=lambda each: each.site)


def line_up(
    references: Sequence[SegmentSet], source: SegmentSet | None = None, language: str | None = None
) -> EvaluationSet:
    """Line up sets that are already read. `language` is the target's, if the sets name none."""
    everything = [*references, source] if source else list(references)
    with_ids = [each for each in references if each.has_ids]
    if source and (source.has_ids or not with_ids):
        frame = source
    else:
        frame = union(with_ids) if with_ids else references[0]
    columns = [column(reference, frame) for reference in references]
    rows = list(zip(*columns, strict=True)) if columns else [()] * len(frame.segments)
    return EvaluationSet(
        frame,
        sources=tuple(match(source, frame)) if source else None,
        references=tuple(tuple(text for text in row if text and text.strip()) for row in rows),
        covered=tuple(any(text is not None for text in row) for row in rows),
        source_language=next(filter(None, (s.source_language for s in everything[::-1])), None),
        target_language=_target_language(references)
        or (source and source.target_language)
        or language,
    )


def _target_language(references: Sequence[SegmentSet]) -> str | None:
    paths = {each.target_language: each.path for each in references if each.target_language}
    if len(paths) > 1:
        found = ", ".join(f"{language!r} in {path}" for language, path in paths.items())
        raise InputError(f"the references are in several languages ({found}); choose with --lang")
    return next(iter(paths), None)


def column(reference: SegmentSet, frame: SegmentSet) -> Sequence[str | None]:
    """A reference's text for each segment. Only ids can show which segments it leaves out."""
    if not reference.has_ids:
        return match(reference, frame)
    partners, extra = pair(reference, frame)
    if extra:
        raise unexpected(extra[0], reference, frame)
    return [partner.text if partner else None for partner in partners]


def union(references: list[SegmentSet]) -> SegmentSet:
    """The reference that covers every segment, or else all their segments in natural order."""
    fullest = max(references, key=lambda reference: len(reference.segments))
    segments = list(fullest.segments)
    for reference in references:
        if reference is not fullest:
            segments += pair(reference, fullest._replace(segments=tuple(segments))).extra
    if len(segments) == len(fullest.segments):
        return fullest
    documents: dict[str, int] = {}
    for segment in sorted(segments, key=lambda segment: segment.line):
        documents.setdefault(segment.document.id, len(documents))
    segments.sort(key=lambda each: (documents[each.document.id], len(each.id), each.id))
    return fullest._replace(segments=tuple(segments))
