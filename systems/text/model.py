"""The finished text model: raw source text to tokens, and target tokens to final text."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from sgm import InputError
from systems.step import InputFile, Settings, Work
from systems.text.analyzer import Analyzer
from systems.text.files import KNOWN_WORDS, read_json, write_json
from systems.text.finisher import Finisher
from systems.text.glossary import Glossary, oriented, read_glossary
from systems.text.normalizer import is_unspaced, normalize
from systems.text.preparer import Preparer
from systems.text.recaser.model import Recaser
from systems.text.settings import Scheme, UnknownWords
from systems.text.source import Draft, Source
from systems.text.splitter import Splitter

FORMAT = 1
REVISION = 2
"""Raised when `prepare` or `finish` changes its results, so that what used them runs again."""
_MANIFEST, _RECASER, _SEGMENTER = "text.json", "recaser", "segmenter"
_FOREIGN = {
    "en": r"[\p{L}\p{Nl}--[\p{Latin}\p{Greek}\p{Common}]]",
    "zh": r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}\p{Han}]]",
}


class Manifest(Settings):
    format: int = FORMAT
    revision: int = REVISION
    scheme: Scheme
    romanise: bool
    unknown_words: UnknownWords
    glossary: list[tuple[str, str]]


@dataclass(frozen=True)
class TextModel:
    """Safe to use from several threads."""

    preparer: Preparer
    recaser: Recaser | None

    @classmethod
    def load(cls, folder: Path) -> "TextModel":
        stored = read_json(folder / _MANIFEST)
        if stored["format"] != FORMAT:
            raise InputError("another version wrote this text model; train it again", folder)
        manifest = Manifest.model_validate(stored)
        segmenter, recaser = folder / _SEGMENTER, folder / _RECASER
        analyzer = Analyzer(manifest.scheme, segmenter if segmenter.is_dir() else None)
        glossary = Glossary(manifest.glossary)
        in_source, in_target = read_json(folder / KNOWN_WORDS)
        if in_source is not None:
            in_source = dict.fromkeys(glossary.terms, 1) | in_source
        source, target = manifest.scheme.source, manifest.scheme.target
        romanise = manifest.romanise and source == "zh" and not is_unspaced(target)
        preparer = Preparer(
            analyzer,
            Splitter(in_source),
            Splitter(in_target),
            glossary,
            known_names=(in_source or {}) if romanise else None,
            foreign=_foreign_letters(target) if manifest.unknown_words == "drop" else None,
        )
        return cls(preparer, Recaser.load(recaser) if recaser.is_dir() else None)

    def prepare(self, line: str) -> Source:
        """A raw source segment, ready to decode."""
        return self.preparer(line)

    def target_tokens(self, line: str) -> list[str]:
        """A reference as lower-case tokens, to compare with output whose fills are in place."""
        return [word.lower() for word in self.preparer.target_words(line)]

    def finish(self, drafts: Sequence[Draft]) -> list[str]:
        """The final text of each. Many at once take much less time than one by one."""
        return Finisher(self.preparer.analyzer.scheme, self.recaser, self.preparer.foreign)(drafts)


def save_model(
    work: Work,
    scheme: Scheme,
    parallel: Path,
    segmenter: Path | None,
    recaser: Path | None,
    glossary: InputFile | None,
    romanise: bool,
    unknown_words: UnknownWords,
) -> None:
    """The step that gathers all that `TextModel.load` needs."""
    analyzer = Analyzer(scheme)
    entries = oriented(read_glossary(glossary), scheme.source, scheme.target) if glossary else []
    terms = [
        (analyzer.source_line(normalize(term, scheme.source)), translation)
        for term, translation in entries
    ]
    manifest = Manifest(
        scheme=scheme, romanise=romanise, unknown_words=unknown_words, glossary=terms
    )
    write_json(work.folder / _MANIFEST, manifest.model_dump())
    shutil.copyfile(parallel / KNOWN_WORDS, work.folder / KNOWN_WORDS)
    for name, folder in ((_SEGMENTER, segmenter), (_RECASER, recaser)):
        if folder:
            shutil.copytree(folder, work.folder / name)


def _foreign_letters(language: str) -> regex.Pattern[str] | None:
    if language == "ja":
        return None
    return regex.compile(_FOREIGN.get(language, r"\p{Han}"), regex.V1)
