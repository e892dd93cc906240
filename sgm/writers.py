"""The lines of a submission, in each dialect."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sgm.errors import InputError
from sgm.escaping import escape, start_tag, xml_characters
from sgm.matching import flat_ids
from sgm.model import Dialect, Document, Segment, SegmentSet

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
MIN_DESCRIPTION_BYTES = 60


class Submission(NamedTuple):
    """`output` is the source with each text translated, and every name of the set filled in."""

    source: SegmentSet
    output: SegmentSet
    description: str


def description_size(description: str) -> int:
    """Bytes, as CWMT's checker counts them."""
    return len(description.replace("\r", "").replace("\n", "").encode())


def _cwmt(submission: Submission) -> Iterator[str]:
    output = submission.output
    description = xml_characters(submission.description.strip(), "the description")
    if (size := description_size(description)) < MIN_DESCRIPTION_BYTES:
        raise InputError(
            f"the description has {size} bytes and CWMT asks for {MIN_DESCRIPTION_BYTES}; "
            "give the method, the training data, the hardware and the time taken"
        )
    yield DECLARATION
    yield start_tag("tstset", **_header(output))
    yield start_tag("system", site=output.site, sysid=output.name)
    yield escape(description)
    yield "</system>"
    for document, segments in _documents(output):
        yield start_tag("DOC", docid=document.id, sysid=output.name)
        yield from _paragraph(segments, quotes="\"'")
        yield "</DOC>"
    yield "</tstset>"


def _nist(submission: Submission, xml: bool = False) -> Iterator[str]:
    """Apostrophes stay bare, because mteval does not know `&apos;` in SGM."""
    output = submission.output
    yield start_tag("tstset", **_header(output), sysid=output.name, site=output.site)
    for document, segments in _documents(output):
        yield start_tag("doc", sysid=output.name, docid=document.id, **_metadata(document, "genre"))
        yield from _paragraph(segments, xml=xml)
        yield "</doc>"
    yield "</tstset>"


def _mteval(submission: Submission) -> Iterator[str]:
    yield from (DECLARATION, "<mteval>", *_nist(submission, xml=True), "</mteval>")


def _wmt(submission: Submission) -> Iterator[str]:
    """WMT's submissions repeat the source."""
    output = submission.output
    yield DECLARATION
    yield start_tag("dataset", id=output.setid)
    documents = zip(_documents(submission.source), _documents(output), strict=True)
    for collection, members in groupby(documents, key=lambda both: both[0][0].collection):
        if collection:
            yield start_tag("collection", id=collection)
        for (document, originals), (_, translations) in members:
            yield start_tag("doc", id=document.id, **_metadata(document, "domain"))
            yield start_tag("src", lang=output.srclang)
            yield from _paragraph(originals)
            yield "</src>"
            yield start_tag("hyp", system=output.name, lang=output.trglang)
            yield from _paragraph(translations)
            yield from ("</hyp>", "</doc>")
        if collection:
            yield "</collection>"
    yield "</dataset>"


def _iwslt(submission: Submission) -> Iterator[str]:
    for sentence, text in zip(flat_ids(submission.source), submission.output.texts, strict=True):
        yield f"{sentence}\\01\\{text}"


def _header(output: SegmentSet) -> dict[str, str]:
    return {"setid": output.setid, "srclang": output.srclang, "trglang": output.trglang}


def _documents(segment_set: SegmentSet) -> Iterator[tuple[Document, list[Segment]]]:
    """Lines have no documents, and tagged files need one."""
    for document, segments in groupby(segment_set.segments, key=lambda each: each.document):
        yield document._replace(id=document.id or "doc"), list(segments)


def _metadata(document: Document, genre: str) -> dict[str, str]:
    """The source's attributes that also hold for a translation, with the genre named `genre`."""
    replaced = ("id", "docid", "sysid", "refid", "site", "genre", "domain")
    kept = {k: v for k, v in document.attributes if k not in replaced and k.isidentifier()}
    return {genre: document.genre, **kept}


def _paragraph(segments: Sequence[Segment], quotes: str = "", xml: bool = True) -> Iterator[str]:
    yield "<p>"
    for segment in segments:
        text = xml_characters(segment.text, segment.label) if xml else segment.text
        yield f"{start_tag('seg', id=segment.id)}{escape(text, quotes)}</seg>"
    yield "</p>"


WRITERS: dict[Dialect, Callable[[Submission], Iterator[str]]] = {
    "cwmt": _cwmt,
    "nist": _nist,
    "mteval": _mteval,
    "wmt": _wmt,
    "iwslt": _iwslt,
}
