"""Scoring the decoder's words with a campaign's metric, without turning them into text first."""

from collections.abc import Callable, Sequence
from zlib import crc32

import numpy as np

from metrics import Protocol
from metrics.references import References
from systems.arrays import Doubles, Floats, Ints, Longs, between, offsets_of
from systems.corpus import numbering
from systems.text.detokenizer import detokenize
from systems.tuning.pool import objective_of


class Judge:
    """Statistics for strings of *units*: numbered lists of the target's tokens.

    References and hypotheses go the same way from the system's tokens to the metric's, so neither
    case nor spacing can make them differ. A unit that the metric would join to its neighbour, as
    it joins "do" and "n't", is joined.
    """

    def __init__(
        self,
        protocol: Protocol,
        metric: str,
        units: Sequence[Sequence[str]],
        references: Sequence[Sequence[Sequence[str]]],
    ):
        self._metric = protocol.metric(metric)
        self.objective = objective_of(self._metric)
        tokenize, language = protocol.tokenizer(self._metric.tokens), protocol.language or "en"
        words = numbering([])
        flat = [[len(units) + words[word] for word in each] for refs in references for each in refs]
        spelt = [
            _spell(unit, lambda tokens: tokenize(detokenize(tokens, language).lower()))
            for unit in [*units, *((word,) for word in words)]
        ]
        self._pieces = np.array([piece for pieces, _, _ in spelt for piece in pieces], np.int64)
        self._offsets = offsets_of(len(pieces) for pieces, _, _ in spelt)
        self._joins = np.array([joins for _, *joins in spelt], bool).reshape(-1, 2)

        ids = np.array([unit for each in flat for unit in each], np.int32)
        keys, offsets = self._tokens(ids, offsets_of(map(len, flat)))
        self._known, tokens = np.unique(keys, return_inverse=True)
        sentences = iter(np.split(tokens, offsets[1:-1]))
        self._references = References(
            [[next(sentences).tolist() for _ in each] for each in references],
            [str(number) for number in range(len(self._known) + 1)],
        )

    def statistics(self, units: Ints, offsets: Longs, segments: Ints) -> Floats:
        keys, offsets = self._tokens(units, offsets)
        ids = np.searchsorted(self._known, keys)
        ids[np.append(self._known, 0)[ids] != keys] = len(self._known)
        rows = self._metric.collect(self._references, ids.astype(np.int32), offsets, segments)
        return rows.astype(np.float32)

    def score(self, totals: Doubles) -> Doubles:
        return np.asarray(self._metric.score(totals))

    def _tokens(self, units: Ints, offsets: Longs) -> tuple[Longs, Longs]:
        """The metric's tokens as keys: each is the sum of the keys of its pieces."""
        starts, ends = self._offsets[units], self._offsets[units + 1]
        pieces, places = self._pieces[between(starts, ends)], offsets_of(ends - starts)
        begins = np.ones(len(pieces) + 1, bool)
        begins[places[:-1][self._joins[units, 0]]] = False
        begins[places[1:][self._joins[units, 1]]] = False
        begins[places[offsets]] = True
        edges = np.flatnonzero(begins)
        return np.diff(offsets_of(pieces)[edges]), np.searchsorted(edges, places[offsets])


def _spell(
    unit: Sequence[str], tokenize: Callable[[Sequence[str]], list[str]]
) -> tuple[list[int], bool, bool]:
    """The keys of a unit's tokens, and whether it joins a word on its left and one on its right."""
    tokens = tokenize(unit)
    keys = [crc32(token.encode()) + 1 for token in tokens]
    if not tokens or "".join(unit).isalnum():
        return keys, False, False
    left, right = (len(tokenize(each)) == len(tokens) for each in (["x", *unit], [*unit, "x"]))
    return keys, left, right
