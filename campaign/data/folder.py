"""The layout of a data folder."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from campaign.data.encodings import Encodings
from sgm import EvaluationSet, InputError, read_evaluation_set
from systems.kind import Bitext
from systems.step import InputFile

DEV = "dev"

_SET_FILE = re.compile(r"(.+)-(src|ref[\w-]*)\.(?:xml|sgml?|txt)", re.IGNORECASE)


@dataclass(frozen=True)
class DataFolder:
    path: Path
    encodings: Encodings
    languages: Collection[str]
    """Those of all the campaign's tasks."""
    say: Callable[[str], None]
    """Told of each file that is passed over."""

    def sets(self, task: str, target_language: str) -> dict[str, EvaluationSet]:
        """A task's sets by name, the dev set first."""
        files = self._by_stem(self.path / task, _SET_FILE, "SET-src.xml or SET-ref.xml")
        if not files:
            raise InputError("holds no set; add SET-src.xml, .sgm or .txt", self.path / task)
        sets = {}
        for name in sorted(files, key=lambda name: (name != DEV, name)):
            source, references = files[name].pop("src", None), list(files[name].values())
            if source is None:
                message = f"its source is missing; add {name}-src.xml, .sgm or .txt"
                raise InputError(message, references[0])
            encodings = {path: self._input(path).encoding for path in (source, *references)}
            sets[name] = read_evaluation_set(references, source, encodings, target_language)
            if name == DEV and not any(sets[name].references):
                message = f"the dev set has no references; add {DEV}-ref.xml, .sgm or .txt"
                raise InputError(message, source)
        return sets

    def parallel(self, groups: Collection[str] | None, source: str, target: str) -> list[Bitext]:
        """The corpora for two languages in some folders of `parallel`; by default in all."""
        top = self.path / "parallel"
        if groups is None:
            groups = ["", *(path.name for path in _visible(top) if path.is_dir())]
        found = {group: self._bitexts(top / group, group, source, target) for group in groups}
        for group in filter(None, found):
            if not (top / group).is_dir() and any(found.values()):
                raise InputError("there is no such folder; check `corpora`", top / group)
            if not any(found.values()) and top.is_dir():
                self.say(f"{top / group} has no corpus NAME.{source} with NAME.{target}")
        return [bitext for bitexts in found.values() for bitext in bitexts]

    def monolingual(self, language: str) -> list[InputFile]:
        files = self._corpora(self.path / "monolingual")
        return [self._input(each[language]) for each in files.values() if language in each]

    def segmented(self) -> list[InputFile]:
        return [self._input(path) for path in _visible(self.path / "segmented") if path.is_file()]

    def _bitexts(self, folder: Path, group: str, source: str, target: str) -> list[Bitext]:
        bitexts = []
        for stem, sides in self._corpora(folder).items():
            if source in sides and target in sides:
                bitexts.append(Bitext(group, *(self._input(sides[s]) for s in (source, target))))
            elif len(sides) == 1 and (lone := sides.get(source) or sides.get(target)):
                missing = f"{stem}.{target if source in sides else source}"
                raise InputError(f"its translation {missing} is missing; add it", lone)
        return bitexts

    def _corpora(self, folder: Path) -> dict[str, dict[str, Path]]:
        endings = "|".join(map(re.escape, self.languages))
        pattern = re.compile(rf"(.+)\.({endings})(?:\.txt)?", re.IGNORECASE)
        return self._by_stem(folder, pattern, " or ".join(f"NAME.{x}" for x in self.languages))

    def _by_stem(
        self, folder: Path, pattern: re.Pattern[str], expected: str
    ) -> dict[str, dict[str, Path]]:
        """The files of a folder by the two groups of `pattern`."""
        files: dict[str, dict[str, Path]] = defaultdict(dict)
        for path in _visible(folder):
            if found := pattern.fullmatch(re.sub(r"(?i)\.gz$", "", path.name)):
                twin = files[found[1]].setdefault(found[2].lower(), path)
                if twin != path:
                    raise InputError(f"{twin.name} has the same role; remove one of them", path)
            elif path.is_file():
                self.say(f"{path} is not used, as it is not named like {expected}")
        return files

    def _input(self, path: Path) -> InputFile:
        return InputFile(path.absolute(), self.encodings.of(path, self.path))


def _visible(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"), key=lambda path: path.name)
