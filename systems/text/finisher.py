"""A decoder's tokens to final text: placeholders filled in, marks paired, case and spacing."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import regex

from systems.text.brackets import Linked, balanced
from systems.text.detokenizer import detokenize
from systems.text.normalizer import is_unspaced
from systems.text.recaser.model import Recaser
from systems.text.settings import Scheme
from systems.text.source import PLACEHOLDERS, Draft, Source

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


@dataclass(frozen=True)
class Finisher:
    scheme: Scheme
    recaser: Recaser | None
    foreign: regex.Pattern[str] | None
    """Matches the letters that must not reach the output."""

    def __call__(self, drafts: Sequence[Draft]) -> list[str]:
        language = self.scheme.target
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

    def _text(self, source: Source, output: list[Linked], tokens: list[str]) -> str:
        """`tokens` are the words of `output`, filled in and recased."""
        language = self.scheme.target
        starts = accumulate((len(_filled(source, *each)) for each in output), initial=0)
        written = [
            self._written(source, word, link, tokens[start])
            for (word, link), start in zip(output, starts, strict=False)
        ]
        text = detokenize(written, language)
        return text if is_unspaced(language) else text.translate(_STRAIGHT_QUOTES)

    def _resolve(
        self, source: Source, words: Sequence[str], links: Sequence[int]
    ) -> Iterator[Linked]:
        """Words with their links, but no foreign words and no placeholders that stand for nothing.

        A placeholder with a wrong link takes the first of its kind that has not been used.
        """
        linked = list(zip(words, links, strict=True))
        used = {link for word, link in linked if link >= 0 and source.tokens[link] == word}
        free: defaultdict[str, deque[int]] = defaultdict(deque)
        for position in sorted(source.texts.keys() - used):
            free[source.tokens[position]].append(position)
        for word, link in linked:
            if word in PLACEHOLDERS and (link < 0 or source.tokens[link] != word):
                if not free[word]:
                    continue
                link = free[word].popleft()
            if word.isascii() or not (self.foreign and self.foreign.search(word)):
                yield word, link

    def _written(self, source: Source, word: str, link: int, recased: str) -> str:
        """The final form of a word: the source's, where that knows better than the recaser."""
        if word in PLACEHOLDERS:
            text = source.texts[link]
            return text[0].upper() + text[1:] if word == "$DATE" and recased.istitle() else text
        scheme = self.scheme
        linked = source.spellings.get((link, word)) if link >= 0 else None
        if is_unspaced(scheme.target) or not (self.recaser and self.recaser.knows(word)):
            return linked or source.spellings.get((-1, word), recased)
        # A word that both languages have need not have the same case in both.
        shared = linked and not is_unspaced(scheme.source) and source.tokens[link] == word
        return linked if linked and not shared else recased


def _filled(source: Source, word: str, link: int) -> tuple[str, ...]:
    return source.fills[link] if word in PLACEHOLDERS else (word,)
