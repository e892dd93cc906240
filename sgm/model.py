"""What a campaign file holds, whatever its dialect."""

from typing import Literal, NamedTuple

from sgm.languages import language_code

Role = Literal["source", "reference", "output"]
# `nist` is NIST's and WMT's SGM, `mteval` its XML form (TED's too), `iwslt` is `ID\01\text`.
Dialect = Literal["cwmt", "nist", "mteval", "wmt", "iwslt"]


class Document(NamedTuple):
    """A document's id and metadata. `attributes` are all those of its tag, for writing back."""

    id: str = ""
    genre: str = ""
    collection: str = ""
    attributes: tuple[tuple[str, str], ...] = ()


class Segment(NamedTuple):
    """One unit of translation. `text` is unescaped and on one line; `line` is where it starts."""

    document: Document
    id: str
    text: str
    line: int

    @property
    def key(self) -> tuple[str, str]:
        """What a segment shares with its translations."""
        return self.document.id, self.id

    @property
    def label(self) -> str:
        """What messages call the segment."""
        where = f" of document {self.document.id!r}" if self.document.id else ""
        return f"segment {self.id if self.id.isprintable() else repr(self.id)}{where}"


class SegmentSet(NamedTuple):
    """One source, one reference or one system's output, in the order of its file.

    Plain text has no `dialect`, and its ids are line numbers. Lines of either kind do not say
    what they are, so their `role` is None. `name` is unique among a file's sets of one role.
    `setid`, `srclang` and `trglang` are spelt as in the file, and empty where it has none.
    """

    path: str
    name: str
    segments: tuple[Segment, ...]
    dialect: Dialect | None = None
    role: Role | None = None
    site: str = ""
    setid: str = ""
    srclang: str = ""
    trglang: str = ""

    @property
    def texts(self) -> list[str]:
        return [segment.text for segment in self.segments]

    @property
    def has_ids(self) -> bool:
        return self.dialect is not None

    @property
    def source_language(self) -> str | None:
        """The normalised code, if the file names a language."""
        return language_code(self.srclang, cwmt=self.dialect == "cwmt")

    @property
    def target_language(self) -> str | None:
        """The normalised code, if the file names a language."""
        return language_code(self.trglang, cwmt=self.dialect == "cwmt")
