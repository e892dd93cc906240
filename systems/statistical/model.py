"""A trained system, loaded: from raw segments to a decoder for them, and back to text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from systems.arrays import Doubles, load_array, load_arrays
from systems.corpus import UNKNOWN, Corpus
from systems.lm.automaton import Automaton
from systems.neural.joint import JointModel
from systems.rules.features import OPTION_FEATURES, RULE_FEATURES
from systems.rules.given import complete_grammar
from systems.rules.grammar import FIRST_GAP, SECOND_GAP, Rules
from systems.rules.index import Index
from systems.rules.insertion import spontaneous_words, with_insertions
from systems.rules.learnt import learn_rules
from systems.rules.matching import Limits
from systems.rules.tallies import Recipe
from systems.search.blocks import BLOCK_SEGMENTS
from systems.search.chart import search_chart
from systems.search.decoder import Decoder, beam_for
from systems.search.options import ScoredWords, score_words
from systems.search.stacks import search_stacks
from systems.search.translations import Translations
from systems.statistical.settings import Decoding
from systems.statistical.training import SYMBOLS
from systems.statistical.vocabulary import ABSENT, Numbering, Vocabulary
from systems.text.model import TextModel
from systems.text.source import PLACEHOLDERS, Draft, Source
from systems.threads import Cores, Progress, silent

_RARE_FEATURES = [RULE_FEATURES.index(name) for name in ("unknown", *OPTION_FEATURES)]
"""Their weights are large, and say nothing of how far apart hypotheses usually score."""
_WORDS_TIMES_SEGMENTS = 2 * 10**9
_GAPS = [SECOND_GAP, FIRST_GAP]
"""They are negative, so as indices they are the last two places."""


@dataclass(frozen=True)
class Job:
    """Some segments, ready to be decoded under any weights."""

    sources: list[Source]
    text: Corpus
    decoder: Decoder
    vocabulary: dict[int, str]
    """The target words that its rules use, in the order of their ids."""


class Model:
    def __init__(self, folders: Mapping[str, Path], settings: Decoding):
        self.settings = settings
        self.text = TextModel.load(folders["text"])
        self.index = Index.load(folders["index"])
        self.lm = load_arrays(Automaton, folders["lm"])
        self._source_vocabulary = Vocabulary(folders["index"] / "source")
        self._target_vocabulary = Vocabulary(folders["index"] / "target")
        models = [folders["lm"] / str(number) for number in range(len(self.lm.start))]
        self._lm_words = [(Vocabulary(model), load_array(model / SYMBOLS)) for model in models]
        self.joint = load_arrays(JointModel, folders["joint"]) if "joint" in folders else None
        number = settings.rules.insertion
        self._insertions = spontaneous_words(self.index.target, number) if number else None

    @property
    def block_size(self) -> int:
        """How many segments to `prepare` at once. A large corpus has very many rules with gaps."""
        fitting = _WORDS_TIMES_SEGMENTS // len(self.index.source.words)
        return (
            min(max(fitting, 100), BLOCK_SEGMENTS) if self.settings.hierarchical else BLOCK_SEGMENTS
        )

    def prepare(self, lines: Sequence[str], threads: Cores = 1, progress: Progress = silent) -> Job:
        sources = [self.text.prepare(line) for line in lines]
        text = self._number(sources)
        limits, recipe = _extraction(self.settings)
        learnt, found = learn_rules(
            self.index, text, limits, recipe, self.settings.rules.smoothing, threads, progress
        )
        if self._insertions:
            learnt = with_insertions(learnt, *self._insertions)
        target_ids = Numbering(self._target_vocabulary)
        grammar = complete_grammar(learnt, found, text, sources, target_ids, limits.span)
        del learnt  # The grammar has a copy, and it may take gigabytes.
        vocabulary, scored = self._score_words(grammar.rules, target_ids)
        algorithm = search_chart if self.settings.hierarchical else search_stacks
        return Job(sources, text, Decoder(algorithm, grammar, self.lm, scored), vocabulary)

    def search(
        self, job: Job, weights: Doubles, k: int, threads: Cores = 1, effort: float = 1.0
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

    def _number(self, sources: Sequence[Source]) -> Corpus:
        """In the index's ids. It has no vocabulary of its own."""
        own = Corpus.from_sentences(source.tokens for source in sources)
        ids = self._source_vocabulary.ids(own.vocabulary)
        new = ids == ABSENT
        ids[new] = len(self._source_vocabulary) + np.arange(np.count_nonzero(new))
        return Corpus(ids[own.words], own.starts, [])

    def _score_words(self, rules: Rules, ids: Numbering) -> tuple[dict[int, str], ScoredWords]:
        """The target words that the rules use, and what the language models say of them."""
        used = np.flatnonzero(np.bincount(rules.words[rules.words >= 0])).astype(np.int32)
        words, symbols = ids.words(used), []
        for vocabulary, symbol_of in self._lm_words:
            found = vocabulary.ids(words)
            by_id = np.empty(used[-1] + 3, np.int32)
            by_id[used] = np.where(found == ABSENT, UNKNOWN, symbol_of[found])
            by_id[_GAPS] = _GAPS
            symbols.append(by_id[rules.words])
        return dict(zip(used.tolist(), words, strict=True)), score_words(rules, self.lm, symbols)


def _extraction(settings: Decoding) -> tuple[Limits, Recipe]:
    rules, hierarchical = settings.rules, settings.hierarchical
    span = settings.search.max_span if hierarchical else rules.max_words
    limits = Limits(span, 2 * hierarchical, rules.max_symbols)
    return limits, Recipe(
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
