"""Warnings of what is valid in a submission, but quietly costs points."""

import re
from collections.abc import Iterator, Sequence

from sgm.check.findings import Finding
from sgm.check.shifts import find_shifts
from sgm.model import Segment
from sgm.scripts import HAN, count_han, count_words, is_mostly_han

_LISTED_LINES = 10
# A name, an address or a code may rightly be copied, so only longer texts count as untranslated.
_SENTENCE_WORDS = 3
# A pattern is found far sooner if it starts with its mark, and then looks behind.
_STOP = re.compile(r"[.,](?:\s|$)")
_LOOSE_STOP = re.compile(r"[.,](?<=[^\s.]\s.)(?:\s|$)")
_SPACED_HAN = re.compile(f"{HAN} (?={HAN})")
_LEFTOVERS = {
    "with subword marks; join the pieces": re.compile(r"@@(?<=\w@@)(?: |$)|▁\w"),
    "with an unknown-word mark": re.compile(r"<unk>", re.IGNORECASE),
    "escaped twice; give plain text to `campaign submit`": re.compile(
        r"&(?:amp|lt|gt|quot|apos|#[0-9]{2,3});"
    ),
    "with U+FFFD, the sign of a wrong encoding": re.compile("\ufffd"),
    "with no-break spaces between words, which CWMT's scorer takes for one word": re.compile(
        r"\xa0(?<=[^\W\d]\xa0)[^\W\d]"
    ),
}


def quality_warnings(pairs: Sequence[tuple[Segment, Segment]]) -> Iterator[Finding]:
    """One warning for each kind of trouble. `pairs` are (source, translation), in source order."""
    outputs = [output for _, output in pairs]
    han = is_mostly_han(" ".join(output.text for output in outputs))
    yield from _warn([o for s, o in pairs if s.text.strip() and not o.text.strip()], "empty")
    yield from _warn([o for s, o in pairs if _is_copy(s.text, o.text)], "untranslated")
    if not han:
        partly = [o for s, o in pairs if count_han(o.text) and not _is_copy(s.text, o.text)]
        yield from _warn(partly, "with untranslated Chinese characters")
        yield from _warn(_lower_cased(outputs), "still lower-cased; restore the case")
    tokenized = _segmented(outputs) if han else []
    yield from _warn(tokenized or _tokenized(outputs), "still tokenized; detokenize the output")
    for what, mark in _LEFTOVERS.items():
        marked = [o for s, o in pairs if mark.search(o.text) and not mark.search(s.text)]
        yield from _warn(marked, what)
    yield from _shift_warnings(pairs)


def _warn(segments: list[Segment], what: str) -> Iterator[Finding]:
    if len(segments) == 1:
        yield Finding(f"{segments[0].label}: {what}", segments[0].line)
    elif segments:
        lines = ", ".join(str(segment.line) for segment in segments[:_LISTED_LINES])
        more = ", ..." if len(segments) > _LISTED_LINES else ""
        yield Finding(f"{len(segments)} segments (lines {lines}{more}): {what}", segments[0].line)


def _is_copy(source: str, output: str) -> bool:
    if "".join(source.lower().split()) != "".join(output.lower().split()):
        return False
    return (
        count_han(source) > 1 or sum(map(bool, map(count_words, source.split()))) >= _SENTENCE_WORDS
    )


def _lower_cased(outputs: list[Segment]) -> list[Segment]:
    """Chat has many lines without a capital, so nearly all must be so."""
    cased = [output for output in outputs if output.text.lower() != output.text.upper()]
    phrases = [output for output in cased if " " in output.text]
    lower = [output for output in phrases if output.text.islower()]
    return lower if len(lower) >= 0.8 * len(phrases) and 2 * len(cased) > len(outputs) else []


def _tokenized(outputs: list[Segment]) -> list[Segment]:
    """Only full stops and commas count, since French puts a space before other marks."""
    loose = [output for output in outputs if _LOOSE_STOP.search(output.text)]
    stopped = sum(bool(_STOP.search(output.text)) for output in outputs)
    return loose if len(loose) >= 0.3 * stopped and 10 * len(loose) > len(outputs) else []


def _segmented(outputs: list[Segment]) -> list[Segment]:
    """Subtitles part Chinese clauses with spaces, but far fewer than a word segmenter does."""
    text = "\n".join(output.text for output in outputs)
    if 4 * len(_SPACED_HAN.findall(text)) < count_han(text):
        return []
    return [output for output in outputs if _SPACED_HAN.search(output.text)]


def _shift_warnings(pairs: Sequence[tuple[Segment, Segment]]) -> Iterator[Finding]:
    sources, outputs = [s.text for s, _ in pairs], [o.text for _, o in pairs]
    for start, stop, offset in find_shifts(sources, outputs):
        first, last = pairs[start][1], pairs[stop - 1][1]
        where = f"{abs(offset)} {'further on' if offset > 0 else 'earlier'}"
        yield Finding(
            f"from about here to line {last.line} the output seems shifted against the source: "
            f"each segment fits the one {where}; look for a lost or an added line",
            first.line,
        )
