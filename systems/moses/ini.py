"""moses.ini: which features a model has, their weights and files, and how to search."""

from dataclasses import dataclass
from pathlib import Path

from sgm import InputError, read_lines
from systems.search.settings import MAX_WEIGHT, UNLIMITED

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
_PLAIN_INPUT = {"inputtype": ("0", "3"), "input-factors": ("0",)}
"""The values under which the input is lines of words. A chart model's type 3 reads those too."""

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
    _check_input(sections, path)
    weights = _read_weights(sections.get("weight", []), path)
    features: list[Feature] = []
    for line, text in sections.get("feature", []):
        kind, arguments = _read_feature(text, path, line)
        name = arguments.get("name", f"{kind}{sum(each.kind == kind for each in features)}")
        size = _whole_number(arguments.get("num-features", "1"), path, line)
        if any(each.name == name for each in features):
            raise InputError(f"two features are called {name}; give one another name=", path, line)
        values = weights.pop(name, [1.0] if kind == UNKNOWN_WORDS else [])
        if len(values) != size:
            raise InputError(f"{name} needs {size} weight(s); put them under [weight]", path, line)
        features.append(
            Feature(kind, name, arguments, values, path.parent / arguments.get("path", ""))
        )
    if weights:
        raise InputError(f"the weight {min(weights)} has no feature; correct or remove it", path)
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


def _check_input(sections: dict[str, Lines], path: Path) -> None:
    for section, allowed in _PLAIN_INPUT.items():
        for line, value in sections.get(section, []):
            if value not in allowed:
                message = f"[{section}] {value} is not supported; use a model of plain words"
                raise InputError(message, path, line)


def _read_feature(text: str, path: Path, line: int) -> tuple[str, dict[str, str]]:
    kind, *items = text.split()
    if kind not in _ARGUMENTS:
        known = ", ".join(_ARGUMENTS)
        raise InputError(f"the feature {kind} is not supported; use only {known}", path, line)
    arguments = {key: value for key, _, value in (item.partition("=") for item in items)}
    for key, value in arguments.items():
        if key not in _ARGUMENTS[kind]:
            raise InputError(f"{kind} {key}= is not supported; remove it", path, line)
        only = _ARGUMENTS[kind][key]
        if only and value.removesuffix("-allff") != only.removesuffix("-allff"):
            raise InputError(f"{kind} {key}={value} is not supported, only {only}", path, line)
    if "path" in _ARGUMENTS[kind] and "path" not in arguments:
        raise InputError(f"{kind} has no file; add path=", path, line)
    if not 0 <= _whole_number(arguments.get("table-limit", "0"), path, line) <= UNLIMITED:
        raise InputError(f"table-limit must be from 1 to {UNLIMITED}, or 0 for none", path, line)
    return kind, arguments


def _read_weights(lines: Lines, path: Path) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = {}
    for line, text in lines:
        name, _, values = map(str.strip, text.partition("="))
        if name in weights:
            raise InputError(f"{name} has its weights already; keep one line of them", path, line)
        try:
            weights[name] = [float(value) for value in values.split()]
        except ValueError:
            weights[name] = []
        if not weights[name] or not all(abs(each) <= MAX_WEIGHT for each in weights[name]):
            message = f"write weights like LM0= 0.5, from -{MAX_WEIGHT} to {MAX_WEIGHT}"
            raise InputError(message, path, line)
    return weights


def _whole_number(value: str, path: Path, line: int) -> int:
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{value!r} must be a whole number", path, line) from None
