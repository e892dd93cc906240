"""A Moses model, laid out for the decoders."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from time import process_time

import numpy as np

from systems.arrays import Floats, Ints, offsets_of
from systems.corpus import BOUNDARY, UNKNOWN, Corpus, numbering
from systems.lm.arpa import read_arpa
from systems.lm.automaton import compile_models
from systems.moses import ini as moses
from systems.moses.layout import (
    PHRASE_COLUMN,
    TABLE_COLUMN,
    WORD_COLUMN,
    check_features,
    feature_columns,
    weight_vector,
    word_limit,
)
from systems.moses.tables import Table, read_glue, read_reordering, read_table
from systems.rules.grammar import (
    EDGES,
    FIRST_GAP,
    NO_LINK,
    REORDERING_COLUMNS,
    SECOND_GAP,
    Rule,
    Rules,
    join_rules,
    pack_rules,
    select_rules,
    without_edges,
)
from systems.rules.matching import (
    Limits,
    add_skeletons,
    assemble,
    find_skeletons,
    new_trie,
    spans_as_skeletons,
    untranslated,
)
from systems.search.chart import search_chart
from systems.search.decoder import Decoder
from systems.search.options import score_words
from systems.search.settings import UNLIMITED, SearchSettings
from systems.search.stacks import search_stacks

_UNKNOWN_WORD_SCORE = -100.0
_CHART_SEARCH = 3


class MosesModel:
    """The tables and language models that a moses.ini names."""

    def __init__(self, path: Path):
        self.ini = ini = moses.read_ini(path)
        self.hierarchical = ini.number("search-algorithm", 0) == _CHART_SEARCH
        check_features(ini, self.hierarchical)
        table, *glue = ini.of_kind(moses.TABLE)
        self.table_limit = int(table.arguments.get("table-limit", 20)) or UNLIMITED
        span = word_limit(ini, "max-chart-span" if self.hierarchical else "max-phrase-length", 20)
        self.limits = Limits(span, 2 * self.hierarchical, span)
        self.search = SearchSettings(
            pops=200 if self.hierarchical else 300,
            threshold=12,
            distortion_limit=word_limit(ini, "distortion-limit", -1),
        )
        """As good as Moses's cube pruning at 200 in a chart, and at 400 in a stack."""
        self.columns = feature_columns(ini)
        self.weights = weight_vector(ini, self.columns)
        self._width = self.columns[ini.of_kind(moses.LM)[0].name].start

        self._source_ids, self._target_ids = numbering(), numbering()
        file = next((feature.path for feature in ini.of_kind(moses.REORDERING)), None)
        reordering = None if self.hierarchical else read_reordering(file)
        ids = self._source_ids, self._target_ids
        entries = read_table(table.path, len(table.weights), reordering, ids)
        self._trie = new_trie(len(entries.symbols))
        self._rules = self._arrange(entries)
        self._glue = [read_glue(each.path, len(each.weights)) for each in glue]
        models = [read_arpa(feature.path) for feature in ini.of_kind(moses.LM)]
        self._lm = compile_models([ngrams for ngrams, _ in models])
        self._lm_ids = [dict(numbering(vocabulary)) for _, vocabulary in models]

    def decoder(self, sentences: Sequence[Sequence[str]]) -> tuple[Decoder, list[str], float]:
        """A decoder for tokenized sentences, and its target vocabulary.

        The third value is the CPU time of matching the rules, which Moses does while it searches.
        """
        text = Corpus.from_sentences(sentences, list(self._source_ids))
        started = process_time()
        found = find_skeletons(self._trie, text, self.limits)
        unknown = untranslated(self._rules, found, text)
        seconds = process_time() - started
        copies = [self._target_ids[text.vocabulary[word]] for word in text.words[unknown]]
        extra = [[self._rule([word], 1, unknown=True)] for word in copies] + self._glue_rules()
        columns = self._width, self._rules.reordering.shape[1]
        rules = join_rules([self._rules, pack_rules(without_edges(extra), *columns)])
        started = process_time()
        spans = spans_as_skeletons(self._rules, unknown, np.ones_like(unknown))
        grammar = assemble(rules, np.append(found, spans), text, self.limits.span)
        seconds += process_time() - started
        vocabulary = list(self._target_ids)
        symbols = [_in_symbols(rules.words, vocabulary, ids) for ids in self._lm_ids]
        scored = score_words(rules, self._lm, symbols)
        algorithm = search_chart if self.hierarchical else search_stacks
        return Decoder(algorithm, grammar, self._lm, scored), vocabulary, seconds

    def format_features(self, values: Floats) -> str:
        """As in Moses's n-best lists: features with state first, and unknown words left out."""
        with_state = (moses.REORDERING, moses.DISTORTION, moses.LM)
        numbers = (values + 0).tolist()  # without the sign of a negative zero
        fields = []
        for feature in sorted(self.ini.features, key=lambda each: each.kind not in with_state):
            if feature.kind != moses.UNKNOWN_WORDS:
                fields.append(f"{feature.name}=")
                fields += [f"{number:g}" for number in numbers[self.columns[feature.name]]]
        return " ".join(fields)

    def _rule(
        self, words: list[int], counted: int, scores: Sequence[float] = (), unknown: bool = False
    ) -> Rule:
        """A rule that is not in the table. `scores` are the glue table's."""
        features = np.zeros(self._width, np.float32)
        features[:TABLE_COLUMN] = _UNKNOWN_WORD_SCORE * unknown, -counted, 1
        features[self._width - len(scores) :] = scores
        return Rule(words, [NO_LINK] * len(words), features, [0] * self._rules.reordering.shape[1])

    def _glue_rules(self) -> list[list[Rule]]:
        """Moses counts `<s>` and `</s>` as words. A phrase model begins at no cost."""
        if not self.hierarchical:
            return [[self._rule([], 0)._replace(features=[0] * self._width)]] * 3
        begin, glue, end = self._glue[0]
        return [
            [self._rule([], 1, begin)],
            [self._rule([FIRST_GAP, SECOND_GAP], 0, glue)],
            [self._rule([FIRST_GAP, BOUNDARY], 1, end)],
        ]

    def _arrange(self, table: Table) -> Rules:
        """The table's rules, grouped by pattern, with their skeletons entered in the trie."""
        skeletons = add_skeletons(self._trie, table.symbols, offsets_of(table.symbol_counts))
        patterns = (EDGES * skeletons + table.edges).repeat(table.rule_counts)
        offsets = offsets_of(table.word_counts)
        terminals = offsets_of(table.words >= 0)[offsets]
        features = np.zeros((len(patterns), self._width), np.float32)
        features[:, WORD_COLUMN], features[:, PHRASE_COLUMN] = -np.diff(terminals), 1
        features[:, TABLE_COLUMN : TABLE_COLUMN + table.scores.shape[1]] = table.scores
        padding = 0 if self.hierarchical else REORDERING_COLUMNS - table.reordering.shape[1]
        links = np.full(len(table.words), NO_LINK, np.int8)
        reordering = np.pad(table.reordering, ((0, 0), (0, padding)))
        first = offsets_of(np.bincount(patterns, minlength=EDGES * self._trie.size[0]))
        unsorted = Rules(first, offsets, table.words, links, features, reordering)
        return select_rules(unsorted, np.argsort(patterns, kind="stable"), first)


def _in_symbols(words: Ints, vocabulary: Sequence[str], ids: Mapping[str, int]) -> Ints:
    """The words of rules in a model's `ids`. Gaps stay as they are."""
    symbols = [ids.get(word, UNKNOWN) for word in vocabulary]
    return np.array([*symbols, SECOND_GAP, FIRST_GAP], np.int32)[words]
