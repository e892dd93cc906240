"""Each switch of the phrase system has its effect, on a model-written corpus."""

import json
from itertools import pairwise
from typing import NamedTuple

import pytest

from campaign.definition.document import merge
from sgm import read_lines
from systems.kind import OUTPUT, Text
from systems.statistical.system import Phrase
from tests.systems.statistical.corpora import SOURCES

FEATURES = ("direct_phrase", "lexical", "rule_count", "word_count", "distortion", "reordering")
MINIMAL = {
    "preset": "moses",
    "corpora": ["small"],
    "text": {"contractions": True, "entities": False, "romanise": False},
    "lm": {"order": 3},
    "rules": {"options": 10, "loose": 2},
    "features": dict.fromkeys(FEATURES, False),
    "weights": {"lm": 1.0},
    "search": {"pops": 0, "stack": 50, "threshold": 12.0},
    "tuning": {"method": "none"},
}


class Decoded(NamedTuple):
    texts: list[str]
    derivations: list[dict]

    @property
    def score(self):
        """The model's, summed. Under one model, a better search finds a higher one."""
        return sum(derivation["score"] for derivation in self.derivations)

    @property
    def rules(self):
        return [rule for derivation in self.derivations for rule in derivation["rules"]]

    @property
    def words(self):
        return [word for rule in self.rules for word in rule["target"].split()]

    @property
    def jumps(self):
        return sum(
            abs(after["span"][0] - before["span"][1])
            for derivation in self.derivations
            for before, after in pairwise(derivation["rules"])
        )


@pytest.fixture(scope="module")
def decode(task, run):
    """Translates with the minimal system and some changes."""

    def decode(sources=SOURCES, **changes):
        system = Phrase.model_validate(merge(MINIMAL, changes))
        folder = run(system.output(task, Text("test", tuple(sources))))
        derivations = map(json.loads, read_lines(folder / "derivations.jsonl"))
        return Decoded(list(read_lines(folder / OUTPUT)), list(derivations))

    return decode


@pytest.mark.parametrize(
    ("switch", "feature"),
    [
        ("inverse_phrase", "inverse_phrase"),
        ("direct_phrase", "direct_phrase"),
        ("lexical", "direct_lexical"),
        ("lexical", "inverse_lexical"),
        ("rule_count", "rule_count"),
        ("word_count", "word_count"),
        ("distortion", "distortion"),
        ("reordering", "backward_monotone"),
        ("block_reordering", "block_backward_monotone"),
        ("reliability", "rarity"),
    ],
)
def test_a_feature_steers_the_search_when_it_is_on(decode, switch, feature):
    off = decode(features={switch: False})
    weak, strong = (decode(features={switch: True}, weights={feature: w}) for w in (0.5, 5.0))
    assert len({off.score, weak.score, strong.score}) == 3
    assert strong.rules != off.rules


def test_contractions_and_punctuation_are_split_and_joined_again(decode):
    whole, split = (decode(["他们会来。"], text={"contractions": on}) for on in (False, True))
    assert (whole.words, split.words) == (["they'll", "come."], ["they", "'ll", "come", "."])
    assert whole.texts == split.texts == ["They'll come."]


def test_number_rules_translate_a_number_that_was_never_seen(decode):
    source = ["玛丽购买了三万五千个杯子。"]
    assert "35" not in decode(source).texts[0]
    assert "35,000" in decode(source, text={"entities": True}).texts[0]


@pytest.mark.parametrize("switch", ["recombination", "future_cost"])
def test_a_small_stack_finds_more_with(decode, switch):
    off, on = (decode(search={"stack": 5, switch: on}) for on in (False, True))
    assert on.score > off.score + 1


def test_plain_beam_search_finds_more_with_larger_stacks(decode):
    small, large = (decode(search={"stack": size}) for size in (1, 50))
    assert large.score > small.score + 1


def test_more_options_let_the_search_find_more(decode):
    one, ten = (decode(rules={"options": limit}) for limit in (1, 10))
    assert ten.score > one.score + 1
    assert len({(rule["source"], rule["target"]) for rule in one.rules}) == len(
        {rule["source"] for rule in one.rules}
    )


def test_distortion_shortens_jumps(decode):
    charged = decode(features={"distortion": True}, weights={"distortion": 2.0})
    assert charged.jumps < decode().jumps / 2


def test_inserted_words_make_up_for_tight_phrases(decode):
    loose, tight = decode(), decode(rules={"loose": 0})
    inserting = decode(rules={"loose": 0, "insertion": 1}, weights={"insertion": 0.1})
    assert tight.words.count("the") < loose.words.count("the")
    assert tight.words.count("the") < inserting.words.count("the")


def test_only_words_that_translate_nothing_are_deleted(decode):
    def deleted(decoded):
        return {rule["source"] for rule in decoded.rules if not rule["target"]}

    kept, dropped = decode(), decode(rules={"deletion": True}, weights={"deletion": 2.0})
    assert set() < deleted(dropped) - deleted(kept) <= {"了", "的", "个", "在"}


def test_a_system_learns_from_the_corpora_that_it_names(decode):
    source = ["玛丽购买了钢琴。"]
    assert "piano" not in decode(source).words
    assert decode(source, corpora=["small", "more"]).texts == ["Mary bought the piano."]


def test_neither_the_order_of_segments_nor_their_blocks_change_a_translation(decode, monkeypatch):
    at_once = decode().texts
    monkeypatch.setattr("systems.statistical.model.Model.block_size", 7)
    assert decode(SOURCES[::-1]).texts == at_once[::-1]
