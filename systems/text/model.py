"""The finished text model: raw source text to tokens, and target tokens to final text."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import regex

from sgm import InputError
from systems.step import InputFile, Settings, Work
from systems.text.analyzer import Analyzer
from systems.text.brackets import balanced
from systems.text.detokenizer import detokenize
from systems.text.files import KNOWN_WORDS, read_json, write_json
from systems.text.glossary import Glossary, oriented, read_glossary
from systems.text.normalizer import is_unspaced, normalize
from systems.text.preparer import Preparer
from systems.text.recaser.model import Recaser
from systems.text.settings import Scheme, UnknownWords
from systems.text.source import PLACEHOLDERS, Draft, Source
from systems.text.splitter import Splitter

FORMAT = 1
REVISION = 2
"""Raised when `prepare` or `finish` changes its results, so that what used them runs again."""
_MANIFEST, _RECASER, _SEGMENTER = "text.json", "recaser", "segmenter"
_FOREIGN = {
    "en": r"[\p{L}\p{Nl}--[\p{Latin}\p{Greek}\p{Common}]]",
    "zh": r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}\p{Han}]]",
}
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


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
        language = self.preparer.analyzer.scheme.target
        outputs = [
            balanced(draft.source.tokens, list(self._resolve(*draft)), is_unspaced(language))
            for draft in drafts
        ]
        lines = [
            [token for word, link in output for token in _filled(draft.source, word, link)]
            for draft, output in zip(drafts, outputs, strict=True)
        ]
        if self.recaser:
            lines = self.recaser.recase(lines, sentences=not is_unspaced(language))
        return list(map(self._text, (draft.source for draft in drafts), outputs, lines))

    def _text(self, source: Source, output: list[tuple[str, int]], tokens: list[str]) -> str:
        """`tokens` are the words of `output`, filled in and recased."""
        language = self.preparer.analyzer.scheme.target
        starts = accumulate((len(_filled(source, *each)) for each in output), initial=0)
        written = [
            self._written(source, word, link, tokens[start])
            for (word, link), start in zip(output, starts, strict=False)
        ]
        text = detokenize(written, language)
        return text if is_unspaced(language) else text.translate(_STRAIGHT_QUOTES)

    def _resolve(
        self, source: Source, words: Sequence[str], links: Sequence[int]
    ) -> Iterator[tuple[str, int]]:
        """Words with their links, but no foreign words and no placeholders that stand for nothing.

        A placeholder with a wrong link takes the first of its kind that has not been used.
        """
        linked = list(zip(words, links, strict=True))
        used = {link for word, link in linked if link >= 0 and source.tokens[link] == word}
        free = [position for position in source.texts if position not in used]
        foreign = self.preparer.foreign
        for word, link in linked:
            if word in PLACEHOLDERS and (link < 0 or source.tokens[link] != word):
                link = next((position for position in free if source.tokens[position] == word), -1)
                if link < 0:
                    continue
                free.remove(link)
            if word.isascii() or not (foreign and foreign.search(word)):
                yield word, link

    def _written(self, source: Source, word: str, link: int, recased: str) -> str:
        """The final form of a word: the source's, where that knows better than the recaser."""
        if word in PLACEHOLDERS:
            text = source.texts[link]
            return text[0].upper() + text[1:] if word == "$DATE" and recased.istitle() else text
        scheme = self.preparer.analyzer.scheme
        linked = source.spellings.get((link, word)) if link >= 0 else None
        if is_unspaced(scheme.target) or not (self.recaser and self.recaser.knows(word)):
            return linked or source.spellings.get((-1, word), recased)
        # A word that both languages have need not have the same case in both.
        shared = linked and not is_unspaced(scheme.source) and source.tokens[link] == word
        return linked if linked and not shared else recased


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


def _filled(source: Source, word: str, link: int) -> tuple[str, ...]:
    return source.fills[link] if word in PLACEHOLDERS else (word,)


def _foreign_letters(language: str) -> regex.Pattern[str] | None:
    if language == "ja":
        return None
    return regex.compile(_FOREIGN.get(language, r"\p{Han}"), regex.V1)
