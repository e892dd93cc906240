"""All the checks of one submission, each of which goes on after a fault."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sgm.check.findings import Finding, Verdict
from sgm.check.form import form_faults, form_warnings
from sgm.check.quality import quality_warnings
from sgm.decoding import decode, read_bytes
from sgm.errors import InputError
from sgm.lines import BOM, display_name
from sgm.matching import Pairing, count_mismatch, pair
from sgm.model import Dialect, SegmentSet
from sgm.reader import parse_sets, with_role


def check_submission(
    path: Path | str, source: SegmentSet, dialect: Dialect | None = None
) -> Verdict:
    """Every fault and warning of a file, in order of line. An unreadable file is a fault too.

    The file is held to the rules of its own dialect, which must be `dialect` if that is given.
    """
    try:
        return check_bytes(read_bytes(path), display_name(path), source, dialect)
    except InputError as error:
        return Verdict(display_name(path), [Finding(error.message)], [])


def check_bytes(
    data: bytes, name: str, source: SegmentSet, dialect: Dialect | None = None
) -> Verdict:
    """`check_submission` for the contents of a file called `name`."""
    verdict = Verdict(name, [], [])
    try:
        _check(_decode(data, verdict), source, dialect, verdict)
    except InputError as error:
        verdict.faults.append(Finding(error.message, error.line))
    for findings in (verdict.faults, verdict.warnings):
        findings.sort(key=lambda finding: finding.line or 0)
    return verdict


def _decode(data: bytes, verdict: Verdict) -> str:
    try:
        return decode(data, verdict.path, "utf-8")
    except InputError:
        if b"\0" in data[:4]:
            raise InputError("this is not UTF-8; save the file as UTF-8", line=1) from None
    for number, line in enumerate(data.split(b"\n"), 1):
        if line.decode(errors="replace").encode() != line:
            verdict.faults.append(Finding("not valid UTF-8; save the file as UTF-8", number))
    if not verdict.faults:
        verdict.faults.append(Finding("the file is UTF-8, but declares another encoding", 1))
    return data.decode(errors="replace").lstrip(BOM)


def _check(text: str, source: SegmentSet, dialect: Dialect | None, verdict: Verdict) -> None:
    damage: list[Finding] = []
    try:
        sets = parse_sets(text, verdict.path, lambda *fault: damage.append(Finding(*fault)))
    finally:
        verdict.faults.extend(damage)
    outputs = with_role(sets, "output")
    found = outputs[0].dialect
    expected = dialect or source.dialect
    if expected and found != expected and {found, expected} != {"nist", "mteval"}:
        message = f"the file is in {found or 'plain-text'} format, not {expected}"
        findings = verdict.faults if dialect or not found else verdict.warnings
        findings.append(Finding(f"{message}; `campaign submit` converts it"))
    verdict.faults.extend(form_faults(text, outputs, source, {fault.line for fault in damage}))
    verdict.warnings.extend(form_warnings(text, outputs[0]))
    for output in outputs:
        pairing = pair(output, source)
        verdict.faults.extend(_id_faults(output, source, pairing))
        partners = zip(source.segments, pairing.partners, strict=True)
        pairs = [(original, partner) for original, partner in partners if partner]
        verdict.warnings.extend(quality_warnings(pairs))


def _id_faults(output: SegmentSet, source: SegmentSet, pairing: Pairing) -> Iterator[Finding]:
    """A missing segment is reported at the line of the one before it, and a run of them once."""
    unpaired = bool(pairing.extra) or None in pairing.partners
    if unpaired and (counts := count_mismatch(output, source)):
        yield Finding(f"{counts}the counts must be equal")
    line = output.segments[0].line
    partners = zip(source.segments, pairing.partners, strict=True)
    for (missing, _), members in groupby(partners, lambda p: (p[1] is None, p[0].document.id)):
        run = list(members)
        (first, _), (last, partner) = run[0], run[-1]
        line = partner.line if partner else line
        if missing:
            others = f", and so is each one up to {last.label}" if len(run) > 1 else ""
            yield Finding(f"{first.label} is missing{others}", line)
    known = {segment.document.id for segment in source.segments}
    for document, extra in groupby(pairing.extra, lambda segment: segment.document.id):
        segments = list(extra)
        if document and document not in known and "" not in known:
            yield Finding(f"document {document!r} is not in the source", segments[0].line)
        else:
            yield from (Finding(f"{s.label} is not in the source", s.line) for s in segments)
