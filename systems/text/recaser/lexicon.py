"""How each word and each pair of words was written in the training text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from systems.arrays import Flags, Ints, Longs
from systems.corpus import numbering
from systems.text.recaser.features import BOUNDARY, Evidence, Traits


class CasedText(NamedTuple):
    """Lines between `BOUNDARY` tokens, with their words ranked by frequency."""

    forms: list[str]
    """For each word, its commonest form with a capital; in lower case if none was seen."""
    ids: Longs
    traits: Traits
    """Of each word, not of each token."""
    capital: Flags
    telling: Flags
    """Whether the token's case is its own, and not owed to the start of a sentence."""

    @classmethod
    def of(cls, lines: Iterable[Sequence[str]]) -> "CasedText":
        spellings = numbering([BOUNDARY])
        tokens = chain([BOUNDARY], chain.from_iterable([*line, BOUNDARY] for line in lines))
        spelt = np.fromiter(map(spellings.__getitem__, tokens), np.int64)
        frequency: Counter[str] = Counter({BOUNDARY: len(spelt)})
        for spelling, count in zip(spellings, np.bincount(spelt).tolist(), strict=True):
            frequency[spelling.lower()] += count
        forms = [word for word, _ in frequency.most_common()]
        traits = Traits.of(forms)
        rank = {word: number for number, word in enumerate(forms)}
        word_of = np.array([rank[spelling.lower()] for spelling in spellings])
        capital = np.array([spelling != spelling.lower() for spelling in spellings])
        inner_capital = np.array([spelling[1:] != spelling[1:].lower() for spelling in spellings])
        ids = word_of[spelt]
        telling = (np.roll(traits.opens[ids], 1) == 0) | (inner_capital | ~capital)[spelt]
        votes = np.bincount(spelt[telling & capital[spelt]], minlength=len(spellings))
        by_number = list(spellings)
        for number in np.argsort(votes, kind="stable")[np.count_nonzero(votes == 0) :].tolist():
            forms[word_of[number]] = by_number[number]
        return cls(forms, ids, traits, capital[spelt], telling)


class Lexicon(NamedTuple):
    """Counts of telling tokens, as rows of (lower case, capital). The last rows are zeros."""

    words: Ints
    pairs: Longs
    """Sorted keys of adjacent words, and a last one that is greater than any."""
    firsts: Ints
    """For each pair, the counts of its first word."""
    seconds: Ints

    @classmethod
    def learn(cls, text: CasedText) -> tuple["Lexicon", Evidence]:
        """The lexicon, and for each token what all the other tokens say about it."""
        keys, pair = np.unique(_pair_keys(text.ids), return_inverse=True)

        def tally(rows: Longs, size: int) -> Ints:
            cells = (2 * rows + text.capital)[text.telling]
            return np.bincount(cells, minlength=2 * size + 2).reshape(-1, 2).astype(np.int32)

        lexicon = cls(
            tally(text.ids, len(text.forms)),
            np.append(keys, np.iinfo(np.int64).max),
            tally(pair, len(keys)),
            tally(np.roll(pair, 1), len(keys)),
        )
        own = np.stack([~text.capital, text.capital], axis=1) & text.telling[:, None]
        return lexicon, Evidence._make(counts - own for counts in lexicon._rows(text.ids, pair))

    def evidence(self, ids: Longs) -> Evidence:
        """The id of an unknown word is that of the last row of `words`."""
        keys = _pair_keys(ids)
        found = np.searchsorted(self.pairs, keys)
        return self._rows(ids, np.where(self.pairs[found] == keys, found, -1))

    def _rows(self, ids: Longs, pair: Longs) -> Evidence:
        return Evidence(self.words[ids], self.seconds[np.roll(pair, 1)], self.firsts[pair])


def _pair_keys(ids: Longs) -> Longs:
    """For each token, the key of it and the next."""
    return ids << 32 | np.roll(ids, -1)
