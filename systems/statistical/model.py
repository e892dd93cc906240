"""A trained system, loaded: from raw segments to a decoder for them, and back to text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from systems.arrays import Doubles, load_arrays
from systems.corpus import Corpus, load_vocabulary, numbering
from systems.lm.automaton import Automaton
from systems.neural.joint import JointModel
from systems.rules.features import OPTION_FEATURES, RULE_FEATURES
from systems.rules.given import complete_grammar
from systems.rules.index import Index
from systems.rules.insertion import spontaneous_words, with_insertions
from systems.rules.learnt import learn_rules
from systems.rules.matching import Limits
from systems.rules.tallies import Recipe
from systems.search.chart import search_chart
from systems.search.decoder import Decoder, beam_for
from systems.search.options import in_symbols, score_words
from systems.search.stacks import search_stacks
from systems.search.translations import Translations
from systems.statistical.settings import Decoding
from systems.statistical.training import SYMBOLS
from systems.text.model import TextModel
from systems.text.source import PLACEHOLDERS, Draft, Source
from systems.threads import Progress, silent

_RARE_FEATURES = [RULE_FEATURES.index(name) for name in ("unknown", *OPTION_FEATURES)]
"""Their weights are large, and say nothing of how far apart hypotheses usually score."""


@dataclass(frozen=True)
class Job:
    """Some segments, ready to be decoded under any weights."""

    sources: list[Source]
    text: Corpus
    decoder: Decoder
    vocabulary: list[str]
    """The target words."""


class Model:
    def __init__(self, folders: Mapping[str, Path], settings: Decoding):
        self.settings = settings
        self.text = TextModel.load(folders["text"])
        self.index = Index.load(folders["index"])
        self.lm = load_arrays(Automaton, folders["lm"])
        self._source_vocabulary = load_vocabulary(folders["index"] / "source")
        self._target_vocabulary = load_vocabulary(folders["index"] / "target")
        self._symbols = [_symbols(folders["lm"] / str(n)) for n in range(len(self.lm.start))]
        self.joint = load_arrays(JointModel, folders["joint"]) if "joint" in folders else None
        number = settings.rules.insertion
        self._insertions = spontaneous_words(self.index.target, number) if number else None

    def prepare(self, lines: Sequence[str], threads: int = 1, progress: Progress = silent) -> Job:
        sources = [self.text.prepare(line) for line in lines]
        text = Corpus.from_sentences((each.tokens for each in sources), self._source_vocabulary)
        rules, hierarchical = self.settings.rules, self.settings.hierarchical
        span = self.settings.search.max_span if hierarchical else rules.max_words
        limits = Limits(span, 2 * hierarchical, rules.max_symbols)
        recipe = Recipe(
            words=rules.max_words,
            span=rules.max_span,
            gaps=limits.gaps,
            symbols=rules.max_symbols,
            sample=rules.sample,
            options=rules.options,
            placeholders=len(PLACEHOLDERS),
            deletion=rules.deletion,
            loose=rules.loose,
        )
        learnt, found = learn_rules(
            self.index, text, limits, recipe, rules.smoothing, threads, progress
        )
        if self._insertions:
            learnt = with_insertions(learnt, *self._insertions)
        target_ids = numbering(self._target_vocabulary)
        grammar = complete_grammar(learnt, found, text, sources, target_ids, span)
        vocabulary = list(target_ids)
        symbols = [in_symbols(grammar.rules.words, vocabulary, ids) for ids in self._symbols]
        scored = score_words(grammar.rules, self.lm, symbols)
        algorithm = search_chart if hierarchical else search_stacks
        return Job(sources, text, Decoder(algorithm, grammar, self.lm, scored), vocabulary)

    def search(
        self, job: Job, weights: Doubles, k: int, threads: int = 1, effort: float = 1.0
    ) -> Translations:
        """`effort` is the share of the usual pops to spend."""
        ranked = job.decoder.rank(weights)
        beam = beam_for(self.settings.search, ranked, np.delete(weights, _RARE_FEATURES))
        beam = beam._replace(pops=max(int(effort * beam.pops), 1))
        return job.decoder.search(ranked, beam, k, threads)

    def finish(self, job: Job, translations: Translations, indices: Iterable[int]) -> list[str]:
        """The final text of some translations."""

        def draft(index: int) -> Draft:
            sentence, part = translations.sentence[index], translations.words_of(index)
            words = [job.vocabulary[word] for word in translations.words[part].tolist()]
            links = np.maximum(translations.links[part] - job.text.starts[sentence], -1)
            return Draft(job.sources[sentence], words, links.tolist())

        return self.text.finish(list(map(draft, indices)))


def _symbols(folder: Path) -> dict[str, int]:
    """A language model's id for each word that it knows."""
    return dict(zip(load_vocabulary(folder), np.load(folder / SYMBOLS).tolist(), strict=True))
