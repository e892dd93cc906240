"""A feature is one line, and stored weights notice when it changes."""

import json
import tarfile
from pathlib import Path

import numpy as np
import pytest

from campaign.running.translate import load_system
from sgm import InputError
from systems.rules import features
from systems.rules.counts import probe
from systems.rules.features import FEATURES, OPTION_FEATURES, RULE_FEATURES, Feature
from systems.statistical import weights
from systems.statistical.system import Hiero, Phrase
from systems.statistical.weights import SystemWeights, weights_version
from tests.systems.rules.test_extraction import learn, parse

STORED = Path(__file__).parents[2] / "campaign/running/format-1-statistical.tar.xz"
SKEW = Feature("skew", -0.2, value=lambda rule: abs(rule.source_words - rule.target_words))


@pytest.fixture
def define(monkeypatch):
    """Has the effect of editing `FEATURES`."""

    def define(*table):
        for module in features, weights:
            monkeypatch.setattr(module, "FEATURES", table)
            monkeypatch.setattr(module, "RULE_FEATURES", tuple(each.name for each in table))

    return define


def changing(name, value):
    return [each._replace(value=value) if each.name == name else each for each in FEATURES]


def test_names_are_distinct_and_every_kind_of_option_has_one():
    names = weights.feature_names(weights.LANGUAGE_MODELS)
    assert len(set(names)) == len(names)
    assert set(OPTION_FEATURES) <= set(RULE_FEATURES)


def test_a_new_feature_has_its_values_and_its_starting_weight(define, monkeypatch):
    define(*FEATURES, SKEW)
    monkeypatch.setitem(learn.__globals__, "RULE_FEATURES", features.RULE_FEATURES)
    learnt = learn([parse("a b c | x y | 0-0 1-0 2-1")], ["a", "b", "c"])
    values = {target: rule["skew"] for (*_, target), rule in learnt.items()}
    assert values == {("x",): 1, ("y",): 0, ("x", "y"): 1}
    for kind in Phrase, Hiero:
        assert kind()._starting_weights(("lm",))["skew"] == -0.2
        without = kind(features={"without": ["skew"]})
        assert "skew" not in without._starting_weights(("lm",))


def test_leaving_out_an_unknown_feature_is_refused():
    with pytest.raises(ValueError, match="rules have no rareness; choose from inverse_phrase"):
        Phrase(features={"without": ["rareness"]})


def test_a_value_that_is_not_finite_is_refused_by_name(define):
    define(Feature("odd", 0, value=lambda rule: np.where(rule.gaps, 1, np.inf)))
    with pytest.raises(ValueError, match="the feature odd is not finite"):
        features.rule_features(probe())


def test_weights_are_made_anew_when_values_change_and_only_then(define):
    def version(table):
        define(*table)
        return weights_version()

    tables = [
        FEATURES,
        [*FEATURES, SKEW],
        *(changing("rarity", lambda rule, n=n: rule.seen < n) for n in (2, 3, 1000, 2000)),
    ]
    assert len({version(table) for table in tables}) == len(tables)
    reworded = changing("rarity", lambda rule: np.minimum(rule.seen**-1, 1))
    assert version(reworded) == version(FEATURES)


def test_stored_weights_load_until_one_of_their_features_changes(define, tmp_path):
    define(*FEATURES, SKEW)
    SystemWeights(search={"lm": 1, "skew": 2}).save(tmp_path)
    define(*changing("rarity", lambda rule: 0), SKEW)
    assert SystemWeights.load(tmp_path).search == {"lm": 1, "skew": 2}
    define(*FEATURES, SKEW._replace(value=lambda rule: rule.source_words))
    with pytest.raises(InputError, match=r"skew has changed.*run the campaign again"):
        SystemWeights.load(tmp_path)
    define(*FEATURES)
    with pytest.raises(InputError, match="skew has been removed"):
        SystemWeights.load(tmp_path)


def test_a_run_of_format_1_outlives_a_new_feature_but_not_a_changed_one(define, tmp_path):
    with tarfile.open(STORED) as archive:
        archive.extractall(tmp_path, filter="data")
    assert all("revised" not in json.loads(p.read_bytes()) for p in tmp_path.rglob("weights.json"))
    source = ["记者今天扔掉了雨伞。", "雨伞记者。"]
    before = load_system(tmp_path, "ce-news", "phrase")(source)
    define(*FEATURES, SKEW)
    assert load_system(tmp_path, "ce-news", "phrase")(source) == before
    define(*changing("rarity", lambda rule: rule.seen < 2))
    with pytest.raises(InputError, match="rarity has changed"):
        load_system(tmp_path, "ce-news", "phrase")
