"""Entering a system: the text of its submission, and the name of the file."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase

from sgm.errors import InputError
from sgm.languages import CWMT_CODES, language_code
from sgm.markup import one_line
from sgm.matching import match
from sgm.model import Dialect, SegmentSet
from sgm.reader import from_lines
from sgm.scripts import is_chinese
from sgm.writers import WRITERS, Submission

_SUFFIXES = {"nist": "sgm", "iwslt": "txt"}
# As in newstest2019-ende-src.en.sgm, TED.dev2010.en-zh.en.xml and wmttest2022.src.de-en.xml.
_LANGUAGE_PAIR = re.compile(
    r"[-.]([a-z]{2})-?(?P<target>[a-z]{2})(?:-src)?\.\1\.|\.[a-z]{2}-(?P<xml_target>[a-z]{2})\.xml"
)


def submission_dialect(
    source: SegmentSet, dialect: Dialect | None = None, file_name: str = ""
) -> Dialect:
    """The dialect asked for, or else the source's, or CWMT XML for plain text.

    mteval reads a file named `.xml` as XML, so under such a name NIST's dialect takes that form.
    """
    dialect = dialect or source.dialect or "cwmt"
    return "mteval" if dialect == "nist" and file_name.lower().endswith(".xml") else dialect


def format_submission(
    source: SegmentSet,
    translations: Sequence[str],
    *,
    site: str,
    sysid: str,
    description: str = "",
    dialect: Dialect | None = None,
    setid: str = "",
    source_language: str = "",
    target_language: str = "",
) -> str:
    """The text of a submission, to be saved as UTF-8 with LF line ends.

    `translations` are in the order of `source`. Only CWMT XML has a place for the description.
    The last three arguments stand in for what the source does not say.
    """
    for what, value in (("site", site), ("sysid", sysid)):
        if not value.strip():
            raise InputError(f"the {what} is empty; a submission must name its {what}")
    dialect = submission_dialect(source, dialect)
    texts = match(from_lines(translations, sysid), source)
    output = source._replace(
        name=sysid,
        site=site,
        setid=source.setid or setid or Path(source.path).stem,
        srclang=source.srclang or _spell(source_language, dialect),
        trglang=source.trglang or _spell(target_language, dialect),
        segments=tuple(
            segment._replace(text=one_line(text))
            for segment, text in zip(source.segments, texts, strict=True)
        ),
    )
    lines = WRITERS[dialect](Submission(source, output, description))
    return "".join(f"{line}\n" for line in lines)


def _spell(language: str, dialect: Dialect) -> str:
    """CWMT has codes of its own. mteval compares spellings, so there the user's is kept."""
    if dialect != "cwmt":
        return language or "any"
    code = language_code(language, cwmt=True) or "any"
    return CWMT_CODES.get(code, code)


def infer_target_language(source_file: list[SegmentSet], output: SegmentSet) -> str:
    """The target language, if the sets, the source's file name or the script tell it; else ""."""
    for sets in ([output], source_file):
        if len(languages := {each.trglang for each in sets if each.target_language}) == 1:
            return languages.pop()
    if named := _LANGUAGE_PAIR.search(Path(source_file[0].path).name):
        return named["target"] or named["xml_target"]
    return "zh" if is_chinese(" ".join(output.texts)) else ""


def submission_name(
    task: str, year: int | str, site: str, rank: int, dialect: Dialect = "cwmt"
) -> str:
    """CWMT's file name, such as `ce-2013-lab-contrast-b.xml`. The primary system has rank 0.

    Letters go on from `z` to `aa`. Hyphens part the fields, so within a field they become `_`, as
    does all else that is not a letter or a digit.
    """
    fields = (re.sub(r"\W+", "_", str(field).strip()) for field in (task, year, site))
    kind = "contrast" if rank else "primary"
    return f"{'-'.join(fields)}-{kind}-{_letters(rank)}.{_SUFFIXES.get(dialect, 'xml')}"


def _letters(rank: int) -> str:
    leading, last = divmod(rank, len(ascii_lowercase))
    return (_letters(leading - 1) if leading else "") + ascii_lowercase[last]
