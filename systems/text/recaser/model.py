"""Training, storing and applying the recaser."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from systems.arrays import Floats, load_array, load_arrays, offsets_of, save_arrays
from systems.text.recaser.chain import fit, label
from systems.text.recaser.features import BOUNDARY, STOPS, Evidence, Traits, describe
from systems.text.recaser.lexicon import CasedText, Lexicon

_FITTED_TOKENS = 1_200_000
"""Counts come from all the text, but the weights gain little from more than its start."""
_EPOCHS = 2


class Recaser:
    """Without weights, it gives each word its most frequent case."""

    def __init__(self, forms: list[str], lexicon: Lexicon, weights: Floats) -> None:
        self._forms, self._lexicon, self._weights = forms, lexicon, weights
        self._ids = {form.lower(): number for number, form in enumerate(forms)}

    @classmethod
    def train(cls, lines: Iterable[Sequence[str]], context: bool = True) -> "Recaser":
        """Learn from lines of cased tokens; weights for their context too, unless told not to."""
        text = CasedText.of(lines)
        lexicon, evidence = Lexicon.learn(text)
        boundaries = np.flatnonzero(text.ids[:_FITTED_TOKENS] == 0)
        part = slice(boundaries[-1] + 1)
        traits = text.traits.at(text.ids[part])
        if not context or not text.capital.any():
            return cls(text.forms, lexicon, np.zeros(0, np.float32))
        chains = describe(text.ids[part], traits, Evidence._make(rows[part] for rows in evidence))
        lengths = np.diff(np.cumsum(traits.cased)[boundaries])
        weights = fit(chains, text.capital[part][traits.cased], lengths, _EPOCHS)
        return cls(text.forms, lexicon, weights)

    def save(self, folder: Path) -> None:
        (folder / "forms.txt").write_bytes("\n".join(self._forms[1:]).encode())
        np.save(folder / "weights.npy", self._weights)
        save_arrays(self._lexicon, folder)

    @classmethod
    def load(cls, folder: Path) -> "Recaser":
        forms = [BOUNDARY, *(folder / "forms.txt").read_bytes().decode().split()]
        return cls(forms, load_arrays(Lexicon, folder), load_array(folder / "weights.npy"))

    def knows(self, token: str) -> bool:
        return token in self._ids

    def recase(self, lines: Sequence[Sequence[str]], sentences: bool = True) -> list[list[str]]:
        """Lines of lower-case tokens with their case. If `sentences`, those start with a capital.

        Each line has boundaries of its own, so that no feature reaches into another.
        """
        if not lines:
            return []
        padded = [token for line in lines for token in (BOUNDARY, *line, BOUNDARY)]
        offsets = offsets_of(len(line) + 2 for line in lines)
        ids = np.array([self._ids.get(token, len(self._forms)) for token in padded])
        traits, evidence = Traits.of(padded), self._lexicon.evidence(ids)
        usually = evidence.word[:, 1] > evidence.word[:, 0]
        capital = usually.copy()
        if len(self._weights):
            lengths = np.diff(offsets_of(traits.cased)[offsets])
            capital[traits.cased] = label(describe(ids, traits, evidence), self._weights, lengths)
        opening = np.roll(traits.opens, 1) > 0
        marks = list(
            zip(*(each.tolist() for each in (ids, capital, usually, opening)), strict=True)
        )
        return [
            list(self._write(line, marks[start + 1 : start + 1 + len(line)], sentences))
            for line, start in zip(lines, offsets.tolist(), strict=False)
        ]

    def _write(
        self, tokens: Sequence[str], marks: Sequence[tuple[int, ...]], sentences: bool
    ) -> Iterator[str]:
        starts = sentences
        for token, (word, capital, usually, opening) in zip(tokens, marks, strict=True):
            form = self._forms[word] if word < len(self._forms) else token
            if form == token or ((starts or opening) and not usually):
                form = token[:1].upper() + token[1:]
            yield form if capital or starts else token
            ends = token in STOPS and not len(self._weights)
            starts = sentences and (ends or (starts and not token[:1].isalnum()))
