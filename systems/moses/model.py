"""A Moses model, laid out for the decoders."""

from collections.abc import Sequence
from pathlib import Path
from time import process_time

import numpy as np

from sgm import InputError
from systems.arrays import Doubles, Floats, offsets_of
from systems.corpus import BOUNDARY, Corpus, numbering
from systems.lm.arpa import read_arpa
from systems.lm.automaton import compile_models
from systems.moses import ini as moses
from systems.moses.tables import Table, read_entries, read_glue, read_table
from systems.rules.grammar import (
    EDGES,
    FIRST_GAP,
    MAX_SPAN,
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
from systems.search.options import in_symbols, score_words
from systems.search.settings import UNLIMITED, SearchSettings
from systems.search.stacks import search_stacks

_UNKNOWN_WORDS, _WORDS, _PHRASES, _TABLE = range(4)
"""The first columns of a rule's features. The glue table's follow the rule table's."""
_UNKNOWN_WORD_SCORE = -100.0
_CHART_SEARCH = 3


class MosesModel:
    """The tables and language models that a moses.ini names."""

    def __init__(self, path: Path):
        self.ini = ini = moses.read_ini(path)
        self.hierarchical = ini.number("search-algorithm", 0) == _CHART_SEARCH
        _check_features(ini, self.hierarchical)
        table, *glue = ini.of_kind(moses.TABLE)
        self.table_limit = int(table.arguments.get("table-limit", 20)) or UNLIMITED
        span = _limit(ini, "max-chart-span" if self.hierarchical else "max-phrase-length", 20)
        self.limits = Limits(span, 2 * self.hierarchical, span)
        self.search = SearchSettings(
            pops=200 if self.hierarchical else 300,
            threshold=12,
            distortion_limit=_limit(ini, "distortion-limit", -1),
        )
        """As good as Moses's cube pruning at 200 in a chart, and at 400 in a stack."""
        self.columns = _columns(ini)
        self.weights = _weights(ini, self.columns)
        self._width = self.columns[ini.of_kind(moses.LM)[0].name].start

        self._source_ids, self._target_ids = numbering(), numbering()
        reordering = {
            (entry.source, entry.target): entry.scores
            for feature in ini.of_kind(moses.REORDERING)
            for entry in read_entries(feature.path, 6)
        }
        ids = self._source_ids, self._target_ids
        entries = read_table(table.path, len(table.weights), self.hierarchical, reordering, ids)
        self._trie = new_trie(sum(map(len, entries.skeletons)))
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
        symbols = [in_symbols(rules.words, vocabulary, ids) for ids in self._lm_ids]
        scored = score_words(rules, self._lm, symbols)
        algorithm = search_chart if self.hierarchical else search_stacks
        return Decoder(algorithm, grammar, self._lm, scored), vocabulary, seconds

    def format_features(self, values: Floats) -> str:
        """As in Moses's n-best lists: features with state first, and unknown words left out."""
        with_state = (moses.REORDERING, moses.DISTORTION, moses.LM)
        return " ".join(
            " ".join(
                [f"{feature.name}=", *(f"{x + 0:g}" for x in values[self.columns[feature.name]])]
            )
            for feature in sorted(self.ini.features, key=lambda each: each.kind not in with_state)
            if feature.kind != moses.UNKNOWN_WORDS
        )

    def _rule(
        self, words: list[int], counted: int, scores: Sequence[float] = (), unknown: bool = False
    ) -> Rule:
        """A rule that is not in the table. `scores` are the glue table's."""
        features = np.zeros(self._width, np.float32)
        features[:_TABLE] = _UNKNOWN_WORD_SCORE * unknown, -counted, 1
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
        symbols = np.array([symbol for each in table.skeletons for symbol in each], np.int32)
        skeletons = add_skeletons(self._trie, symbols, offsets_of(map(len, table.skeletons)))
        patterns = (EDGES * skeletons + table.edges)[table.source_of]
        terminals = np.append(0, np.cumsum(table.words >= 0))[table.offsets]
        features = np.zeros((len(patterns), self._width), np.float32)
        features[:, _WORDS], features[:, _PHRASES] = -np.diff(terminals), 1
        features[:, _TABLE : _TABLE + table.scores.shape[1]] = table.scores
        padding = 0 if self.hierarchical else REORDERING_COLUMNS - table.reordering.shape[1]
        links = np.full(len(table.words), NO_LINK, np.int8)
        reordering = np.pad(table.reordering, ((0, 0), (0, padding)))
        first = offsets_of(np.bincount(patterns, minlength=EDGES * self._trie.size[0]))
        unsorted = Rules(first, table.offsets, table.words, links, features, reordering)
        return select_rules(unsorted, np.argsort(patterns, kind="stable"), first)


def _check_features(ini: moses.Ini, hierarchical: bool) -> None:
    tables = 2 if hierarchical else 1
    if len(ini.of_kind(moses.TABLE)) != tables:
        needed = "a rule table and then a glue grammar" if hierarchical else "one phrase table"
        raise InputError(f"the model must have {needed}, as {moses.TABLE}", ini.path)
    if not ini.of_kind(moses.LM):
        raise InputError(f"the model must have a language model, as {moses.LM}", ini.path)
    for kind in (moses.REORDERING, moses.DISTORTION):
        if hierarchical and ini.of_kind(kind):
            raise InputError(f"a chart model cannot have {kind}; remove it", ini.path)
    penalties = moses.WORDS, moses.PHRASES, moses.UNKNOWN_WORDS
    for kind in (moses.REORDERING, moses.DISTORTION, *penalties):
        if len(ini.of_kind(kind)) > 1:
            raise InputError(f"more than one {kind} is not supported; keep one", ini.path)
    if any(len(feature.weights) != 6 for feature in ini.of_kind(moses.REORDERING)):
        raise InputError(f"{moses.REORDERING} must have num-features=6", ini.path)


def _limit(ini: moses.Ini, section: str, default: int) -> int:
    """A limit on words. A negative one, which is Moses's "none", becomes the greatest we have."""
    value = ini.number(section, default)
    if value > MAX_SPAN or (value == 0 and section != "distortion-limit"):
        raise InputError(f"[{section}] must be from 1 to {MAX_SPAN}", ini.path)
    return MAX_SPAN if value < 0 else value


def _columns(ini: moses.Ini) -> dict[str, slice]:
    """Where each feature stands in the decoders' vector."""
    fixed = {moses.UNKNOWN_WORDS: _UNKNOWN_WORDS, moses.WORDS: _WORDS, moses.PHRASES: _PHRASES}
    columns, end = {}, _TABLE
    for feature in ini.of_kind(moses.TABLE) + ini.of_kind(moses.LM):
        columns[feature.name] = slice(end, end := end + len(feature.weights))
    fixed |= {moses.DISTORTION: end, moses.REORDERING: end + 1}
    for feature in ini.features:
        if feature.kind in fixed:
            start = fixed[feature.kind]
            columns[feature.name] = slice(start, start + len(feature.weights))
    return columns


def _weights(ini: moses.Ini, columns: dict[str, slice]) -> Doubles:
    weights = np.zeros(columns[ini.of_kind(moses.LM)[-1].name].stop + 1 + REORDERING_COLUMNS)
    for feature in ini.features:
        weights[columns[feature.name]] = feature.weights
    return weights
