"""Sorting the segments of an SGML or XML file into sources, references and outputs."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sgm.elements import SETS, WMT_SIDES, Ancestors, nest
from sgm.errors import OnFault
from sgm.markup import Tag, plain_text, scan
from sgm.model import Dialect, Document, Role, Segment, SegmentSet

_ROLES: dict[str, Role] = {
    "srcset": "source",
    "src": "source",
    "refset": "reference",
    "ref": "reference",
    "tstset": "output",
    "hyp": "output",
}
_NO_TAG = Tag("", False, {}, 0, "", 0)


class _Owner(NamedTuple):
    """All that tells one set of a file from another."""

    role: Role | None
    setid: str
    srclang: str
    trglang: str
    refid: str = ""
    sysid: str = ""
    site: str = ""


class _Place(NamedTuple):
    """Where a segment stands. Within `scope` an id may occur only once."""

    owner: _Owner
    document: Document
    scope: Tag


def parse_tagged(text: str, path: str, stem: str, on_fault: OnFault) -> list[SegmentSet]:
    """The sets of a file. A source is called `src`, and other sets without a name `stem`.

    A segment that comes again in another scope, under the same names, starts a further set. So
    references that nothing tells apart, and systems that share a `sysid`, all survive.
    """
    sets: dict[tuple[_Owner, int], list[Segment]] = defaultdict(list)
    seen: dict[tuple[_Owner, str], dict[str, tuple[int, Tag, int]]] = defaultdict(dict)
    dialect: Dialect | None = None
    system, parents, place, source_language = _NO_TAG, None, None, ""
    for tag, ancestors, position in nest(scan(text, on_fault), path, on_fault):
        if tag.name == "system":
            system = tag
            continue
        if ancestors is not parents:
            parents = ancestors
            dialect = dialect or _dialect(text, path, ancestors, system)
            if "dataset" in ancestors:
                source_language = _values(ancestors, "src").get("lang", source_language)
                place = _wmt_place(ancestors, source_language)
            else:
                place = _nist_place(ancestors, system)
            ids = seen[place.owner, place.document.id] if place else {}
        if place is None:
            continue
        segment_id = tag.attributes.get("id", "").strip() or str(position)
        segment = Segment(place.document, segment_id, plain_text(tag.content or ""), tag.line)
        copy, scope, line = ids.get(segment_id, (-1, None, 0))
        if scope is place.scope:
            on_fault(f"{segment.label} is already at line {line}; ids must differ", tag.line)
            continue
        ids[segment_id] = copy + 1, place.scope, tag.line
        sets[place.owner, copy + 1].append(segment)
    names = _names([owner for owner, _ in sets], stem)
    return [
        SegmentSet(path, name, tuple(segments), dialect, owner.role, owner.site, *owner[1:4])
        for name, ((owner, _), segments) in zip(names, sets.items(), strict=True)
    ]


def _dialect(text: str, path: str, ancestors: Ancestors, system: Tag) -> Dialect:
    if "dataset" in ancestors:
        return "wmt"
    if "mteval" in ancestors:
        return "mteval"
    upper_case = ancestors.get("doc", _NO_TAG).spelling.startswith("<DOC")
    is_xml = text.lstrip().startswith("<?xml") or (upper_case and path.lower().endswith(".xml"))
    return "cwmt" if is_xml or system is not _NO_TAG else "nist"


def _values(ancestors: Ancestors, name: str) -> dict[str, str]:
    return ancestors.get(name, _NO_TAG).attributes


def _document(ancestors: Ancestors) -> Document:
    values = _values(ancestors, "doc")
    return Document(
        id=values.get("docid", values.get("id", "")).strip(),
        genre=values.get("genre", values.get("domain", "")),
        collection=_values(ancestors, "collection").get("id", ""),
        attributes=tuple(values.items()),
    )


def _nist_place(ancestors: Ancestors, system: Tag) -> _Place:
    set_tag = next((ancestors[name] for name in SETS if name in ancestors), _NO_TAG)
    role = _ROLES.get(set_tag.name)
    header = [set_tag.attributes.get(name, "") for name in ("setid", "srclang", "trglang")]
    if role == "source":
        return _Place(_Owner(role, *header), _document(ancestors), _NO_TAG)
    values = system.attributes | set_tag.attributes | _values(ancestors, "doc")
    names = [values.get(name, "") for name in ("refid", "sysid", "site")]
    scope = set_tag if role == "output" else ancestors.get("doc", set_tag)
    return _Place(_Owner(role, *header, *names), _document(ancestors), scope)


def _wmt_place(ancestors: Ancestors, source_language: str) -> _Place | None:
    """None for supplementary material, which is in no set."""
    side = next((ancestors[name] for name in WMT_SIDES if name in ancestors), None)
    if side is None:
        return None
    role, values = _ROLES[side.name], side.attributes
    owner = _Owner(
        role,
        setid=_values(ancestors, "dataset").get("id", ""),
        srclang=source_language,
        trglang="" if role == "source" else values.get("lang", values.get("language", "")),
        sysid="" if role == "source" else values.get("system", values.get("translator", "")),
    )
    return _Place(owner, _document(ancestors), side if role == "reference" else _NO_TAG)


def _names(owners: list[_Owner], stem: str) -> list[str]:
    """Name each set by the first attribute that tells those of its role apart, or by number."""
    names: dict[Role | None, list[str]] = {}
    for role in {owner.role for owner in owners}:
        peers = [owner for owner in owners if owner.role == role]
        default = "src" if role == "source" else stem
        given = [peer.refid or peer.sysid or peer.site or default for peer in peers]
        fields = ("sysid", "site", "setid", "trglang", "srclang")
        choices = [given, *([getattr(peer, field) for peer in peers] for field in fields)]
        distinct = (each for each in choices if all(each) and len(set(each)) == len(peers))
        names[role] = next(distinct, _numbered(given))
    remaining = {role: iter(each) for role, each in names.items()}
    return [next(remaining[owner.role]) for owner in owners]


def _numbered(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name}.{n}" for n, name in enumerate(names, 1)]
