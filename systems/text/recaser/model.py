"""Training, storing and applying the recaser."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from systems.arrays import Floats, load_array, load_arrays, save_arrays
from systems.text.recaser.chain import fit, predict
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

    def recase(self, tokens: Sequence[str], sentences: bool = True) -> list[str]:
        """Lower-case tokens with their case. If `sentences`, those start with a capital."""
        padded = [BOUNDARY, *tokens, BOUNDARY]
        ids = np.array([self._ids.get(token, len(self._forms)) for token in padded])
        traits, evidence = Traits.of(padded), self._lexicon.evidence(ids)
        usually = evidence.word[:, 1] > evidence.word[:, 0]
        capital = usually.copy()
        if len(self._weights):
            chains = describe(ids, traits, evidence)
            capital[traits.cased] = predict(chains, self._weights)[0] > 0.5
        cased, starts = [], sentences
        for at, token in enumerate(tokens, start=1):
            form = self._forms[ids[at]] if ids[at] < len(self._forms) else token
            if form == token or ((starts or traits.opens[at - 1]) and not usually[at]):
                form = token[:1].upper() + token[1:]
            cased.append(form if capital[at] or starts else token)
            ends = token in STOPS and not len(self._weights)
            starts = sentences and (ends or (starts and not token[:1].isalnum()))
        return cased
