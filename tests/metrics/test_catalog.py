"""A metric is one class in one module of the catalog."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest

import metrics
from metrics import MetricError, Protocol, catalog
from systems.tuning.judge import Judge

ARCHITECTURE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
RECIPE = re.search(r"```python\n(from metrics\.metric .*?)```", ARCHITECTURE, re.DOTALL)[1]


@pytest.fixture
def add_module(tmp_path, monkeypatch):
    """Has the effect of saving a file in metrics/catalog."""

    def add(source):
        (tmp_path / "added.py").write_text(source, "utf-8")
        monkeypatch.setattr(catalog, "__path__", [*catalog.__path__, str(tmp_path)])
        catalog._spellings.cache_clear()

    yield add
    sys.modules.pop("metrics.catalog.added", None)
    catalog._spellings.cache_clear()


def test_the_recipe_gives_a_metric_that_scores_and_tunes(add_module):
    add_module(RECIPE.replace('"Recall"', '"Word_recall+"'))
    assert metrics.score(["a b x"], ["a b c d"], metrics=["word_RECALL+"]) == {"Word_recall+": 0.5}
    judge = Judge(Protocol(), "Word_recall+", [("a",), ("x",)], [[["a", "b", "c", "d"]]])
    rows = judge.statistics(np.array([0, 1], "i4"), np.array([0, 1, 2]), np.zeros(2, "i4"))
    assert judge.objective(rows).tolist() == [0.25, 0]
    with pytest.raises(MetricError, match=r"choose .*BLEUn, .*Word_recall\+"):
        Protocol().metric("absent")


def test_a_name_that_is_taken_is_refused(add_module):
    add_module(RECIPE.replace('"Recall"', '"bleu4"'))
    with pytest.raises(MetricError, match=r"catalog\.bleu and metrics\.catalog\.added both define"):
        Protocol().metric("GTM")


@pytest.mark.parametrize(("name", "sign", "better"), [("GTM", 1, "higher"), ("TER", -1, "lower")])
def test_direction(name, sign, better):
    metric = Protocol().metric(name)
    assert (metric.sign, metric.better) == (sign, better)
