"""The form that organisers and their scorers ask of a submission's tags."""

import re
from collections.abc import Iterator, Set

from sgm.check.cwmt import cwmt_faults
from sgm.check.findings import Finding
from sgm.check.xml import xml_faults
from sgm.elements import SETS
from sgm.markup import Tag, scan
from sgm.model import SegmentSet

# The attributes that mteval and WMT's tools cannot do without. CWMT's have rules of their own.
_REQUIRED = {
    "cwmt": {"doc": ["docid"], "seg": ["id"]},
    "nist": {"tstset": ["setid", "srclang", "trglang"], "doc": ["docid", "sysid"], "seg": ["id"]},
    "mteval": {"tstset": ["setid", "srclang", "trglang", "sysid"], "doc": ["docid"], "seg": ["id"]},
    "wmt": {"dataset": ["id"], "doc": ["id"], "hyp": ["system"], "seg": ["id"]},
}


def form_faults(
    text: str, outputs: list[SegmentSet], source: SegmentSet, damaged: Set[int | None]
) -> Iterator[Finding]:
    """`damaged` are the lines at which the reader has already found faults of structure."""
    output = outputs[0]
    if len(outputs) > 1 and output.dialect in ("cwmt", "iwslt"):
        message = "a second translation of the set starts here; a file holds one system, once"
        yield Finding(message, outputs[1].segments[0].line)
    if output.dialect not in _REQUIRED:
        return
    tags = list(scan(text, lambda message, line: None))
    yield from _attribute_faults(tags, _REQUIRED[output.dialect])
    yield from _header_faults(tags, output, source)
    if output.dialect != "nist":
        yield from xml_faults(text, tags, output.dialect == "cwmt", bool(damaged))
    if output.dialect == "cwmt":
        yield from cwmt_faults(text, tags, damaged)


def _attribute_faults(tags: list[Tag], required: dict[str, list[str]]) -> Iterator[Finding]:
    for tag in tags:
        for name in () if tag.closes else required.get(tag.name, ()):
            if not tag.attributes.get(name, "").strip():
                yield Finding(f"<{tag.name}> has no {name}", tag.line)


def _header_faults(tags: list[Tag], output: SegmentSet, source: SegmentSet) -> Iterator[Finding]:
    line = next((tag.line for tag in tags if tag.name in (*SETS, "dataset")), 1)
    if output.role is None:
        yield Finding("the segments are not inside a <tstset>", line)
        return
    for name in ("setid", "srclang", "trglang"):
        found, expected = getattr(output, name), getattr(source, name)
        if expected and found != expected:
            yield Finding(f"{name} is {found!r}, but the source's is {expected!r}", line)


def form_warnings(text: str, output: SegmentSet) -> Iterator[Finding]:
    """What is valid, but trips an official scorer."""
    if output.dialect == "nist" and output.path.lower().endswith(".xml"):
        yield Finding("this is SGM, which scorers misread under the name .xml; name it .sgm")
    if output.trglang == "any":
        yield Finding("names no target language, which scorers need; give `campaign submit --lang`")
    if output.dialect == "nist" and (found := re.search(r"&(?:apos|#\w{1,7});", text)):
        message = f"mteval scores {found[0]} as words in SGM; write the character itself"
        yield Finding(message, text.count("\n", 0, found.start()) + 1)
