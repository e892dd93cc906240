"""Running either search over a grammar's sentences, on all cores."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from systems.arrays import Doubles
from systems.lm.automaton import Automaton, with_memory
from systems.rules.grammar import Grammar
from systems.search.beam import Beam
from systems.search.hypergraph import Hypergraph, new_hypergraph
from systems.search.options import Options, ScoredWords, Weights, rank_options
from systems.search.settings import UNLIMITED, SearchSettings
from systems.search.translations import Translations, join_translations, read_translations
from systems.threads import Cores, Progress, in_threads, silent

Algorithm = Callable[[Grammar, Options, Automaton, Beam, Hypergraph, int], bool]
"""`search_stacks` or `search_chart`."""

_BATCH_WORK = 3000
"""In matches, with a word counting as eight: some milliseconds of search."""


@dataclass
class Decoder:
    """A search through one grammar."""

    algorithm: Algorithm
    grammar: Grammar
    lm: Automaton
    scored: ScoredWords
    _edges_per_word: int = 512
    """A guess at the room that a hypergraph needs. It grows when it proves too small."""

    def rank(self, weights: Doubles, limit: int = UNLIMITED) -> Options:
        parts = Weights.split(weights, len(self.lm.start))
        return rank_options(self.grammar.rules, self.scored, parts, limit)

    def search(
        self,
        ranked: Options,
        beam: Beam,
        k: int = 1,
        threads: Cores = 1,
        progress: Progress = silent,
    ) -> Translations:
        """The `k` best distinct translations of each sentence. They do not depend on `threads`."""
        starts = self.grammar.starts
        work = 8 * starts[:-1] + self.grammar.cells[starts[:-1], 0]
        bounds = np.flatnonzero(np.diff(work // _BATCH_WORK, prepend=-1)).tolist()
        batches = list(map(range, bounds, [*bounds[1:], len(starts) - 1]))
        search = partial(self._search_batch, ranked, beam, k)
        return join_translations(list(in_threads(search, batches, threads, progress)))

    def _search_batch(self, ranked: Options, beam: Beam, k: int, batch: range) -> Translations:
        words = int(self.grammar.starts[batch.stop] - self.grammar.starts[batch.start])
        while True:
            room = self._edges_per_word
            graph = new_hypergraph(words * room, len(self.lm.start), len(batch))
            if self.algorithm(self.grammar, ranked, with_memory(self.lm), beam, graph, batch.start):
                return read_translations(self.grammar, graph, k, batch.start)
            self._edges_per_word = 2 * room


def beam_for(search: SearchSettings, ranked: Options, weights: Doubles) -> Beam:
    """The threshold is scaled by the language models' weight, or a typical one if that is more."""
    typical = float(np.median(np.abs(weights[weights != 0]))) if weights.any() else 1.0
    return Beam(
        search.pops or UNLIMITED,
        search.stack,
        search.threshold * max(float(ranked.lm_weights.sum()), typical),
        search.distortion_limit,
        search.recombination,
        search.future_cost,
    )
