"""moses.ini: which features a model has, their weights and files, and how to search."""

import math
from dataclasses import dataclass
from pathlib import Path

from sgm import InputError, read_lines

TABLE, REORDERING, LM = "PhraseDictionaryMemory", "LexicalReordering", "KENLM"
UNKNOWN_WORDS, WORDS, PHRASES = "UnknownWordPenalty", "WordPenalty", "PhrasePenalty"
DISTORTION = "Distortion"

_COMMON: dict[str, str | None] = {"name": None, "tuneable": None}
_FACTORS = {"input-factor": "0", "output-factor": "0", "path": None, "num-features": None}
_ARGUMENTS: dict[str, dict[str, str | None]] = {
    UNKNOWN_WORDS: _COMMON,
    WORDS: _COMMON,
    PHRASES: _COMMON,
    DISTORTION: _COMMON,
    TABLE: {**_COMMON, **_FACTORS, "table-limit": None},
    REORDERING: {**_COMMON, **_FACTORS, "type": "wbe-msd-bidirectional-fe-allff"},
    LM: {**_COMMON, "factor": "0", "path": None, "order": None, "lazyken": None, "load": None},
}
"""The features that we have, with the arguments they take and any value those must have."""
_SECTIONS = {
    *("feature", "weight", "distortion-limit", "search-algorithm"),
    *("max-chart-span", "max-phrase-length"),
    *("cube-pruning-pop-limit", "stack", "threads", "verbose", "v"),
    *("input-factors", "mapping", "non-terminals", "inputtype"),
}
"""Those of the first two lines are read. The others change nothing that we do."""

Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Feature:
    kind: str
    name: str
    arguments: dict[str, str]
    weights: list[float]
    path: Path
    """Its file, if it has one."""


@dataclass(frozen=True)
class Ini:
    path: Path
    features: list[Feature]
    sections: dict[str, Lines]

    def of_kind(self, kind: str) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == kind]

    def number(self, section: str, default: int) -> int:
        """The first value in a section."""
        for line, value in self.sections.get(section, []):
            return _whole_number(value, self.path, line)
        return default


def read_ini(path: Path) -> Ini:
    sections = _read_sections(path)
    weights = dict(_read_weights(text, path, line) for line, text in sections.get("weight", []))
    features: list[Feature] = []
    for line, text in sections.get("feature", []):
        kind, arguments = _read_feature(text, path, line)
        name = arguments.get("name", f"{kind}{sum(each.kind == kind for each in features)}")
        size = _whole_number(arguments.get("num-features", "1"), path, line)
        values = weights.get(name, [1.0] if kind == UNKNOWN_WORDS else [])
        if len(values) != size:
            raise InputError(f"{name} needs {size} weight(s); put them under [weight]", path, line)
        features.append(
            Feature(kind, name, arguments, values, path.parent / arguments.get("path", ""))
        )
    return Ini(path, features, sections)


def _read_sections(path: Path) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    current: Lines | None = None
    for number, line in enumerate(read_lines(path), start=1):
        text = line.partition("#")[0].strip()
        if text.startswith("[") and text.endswith("]"):
            if text[1:-1] not in _SECTIONS:
                raise InputError(f"the option {text} is not supported; remove it", path, number)
            current = sections.setdefault(text[1:-1], [])
        elif text and current is None:
            raise InputError("expected a section such as [feature]; give a moses.ini", path, number)
        elif text and current is not None:
            current.append((number, text))
    return sections


def _read_feature(text: str, path: Path, line: int) -> tuple[str, dict[str, str]]:
    kind, *items = text.split()
    if kind not in _ARGUMENTS:
        known = ", ".join(_ARGUMENTS)
        raise InputError(f"the feature {kind} is not supported; use only {known}", path, line)
    arguments = {key: value for key, _, value in (item.partition("=") for item in items)}
    for key, value in arguments.items():
        if key not in _ARGUMENTS[kind]:
            raise InputError(f"{kind} {key}= is not supported; remove it", path, line)
        if (only := _ARGUMENTS[kind][key]) and value.removesuffix("-allff") != only.removesuffix(
            "-allff"
        ):
            raise InputError(f"{kind} {key}={value} is not supported, only {only}", path, line)
    if "path" in _ARGUMENTS[kind] and "path" not in arguments:
        raise InputError(f"{kind} has no file; add path=", path, line)
    _whole_number(arguments.get("table-limit", "0"), path, line)
    return kind, arguments


def _read_weights(text: str, path: Path, line: int) -> tuple[str, list[float]]:
    name, _, values = text.partition("=")
    try:
        weights = [float(value) for value in values.split()]
    except ValueError:
        weights = []
    if not weights or not all(map(math.isfinite, weights)):
        raise InputError("write weights like LM0= 0.5", path, line)
    return name.strip(), weights


def _whole_number(value: str, path: Path, line: int) -> int:
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{value!r} must be a whole number", path, line) from None
