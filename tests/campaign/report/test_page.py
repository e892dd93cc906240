"""What the page says before any script runs."""

import re
from dataclasses import replace

import lxml.html
import pytest

from campaign.report.page import comparison_page
from metrics import MetricError
from metrics.significance import intervals, paired_bootstrap

REFERENCES = [[f"the boat sails to port {n} today"] for n in range(40)]
RIGHT = [texts[0] for texts in REFERENCES]
WRONG = [f"the boat {'sinks ' * (n % 4)}today" for n in range(40)]


def texts(comparison, path):
    page = lxml.html.fromstring(comparison_page(comparison))
    return [" ".join(node.text_content().split()) for node in page.xpath(path)]


def test_the_ranking_has_the_scorers_intervals_and_p_value(boats):
    poor, good = (each.results["BLEU2"] for each in boats.entrants)
    assert texts(boats, "//*[@class='chart ranking']/*[@class='number']") == [
        f"{result.score:.4f} [{low:.4f}, {high:.4f}]"
        for result, (low, high) in zip([good, poor], intervals([good, poor]), strict=True)
    ]
    (p,) = paired_bootstrap([(good, poor)])
    assert texts(boats, "//*[@class='verdict']") == [
        f"good leads poor by {good.score - poor.score:.4f}, which is not significant (p = {p:.3f})."
    ]


@pytest.mark.parametrize("metric", ["BLEU2", "mWER"])
def test_the_matrix_points_the_metrics_way_and_a_copy_is_level(compare, metric):
    comparison = compare(REFERENCES, {"bad": WRONG, "a": RIGHT, "copy": RIGHT}, metrics=[metric])
    assert texts(comparison, "//*[@class='matrix']/tbody//th") == ["1a", "2copy", "3bad"]
    assert "".join(cell[0] for cell in texts(comparison, "//*[@class='matrix']//a")) == "+▲+▲▼▼"
    assert texts(comparison, "//*[@class='verdict']") == ["a and copy are level."]


def test_a_metric_that_refused_one_system_does_not_rank(boats):
    poor, good = boats.entrants
    refused = replace(good, results={"mWER": good.results["mWER"]})
    comparison = replace(boats, entrants=[poor, refused])
    assert "mWER, lower is better" in texts(comparison, "//h3")[0]
    assert texts(comparison, "//*[h3='All metrics']//tbody/tr[1]/td")[::2] == ["good", "-"]
    with pytest.raises(MetricError, match="no metric scored every system"):
        comparison_page(replace(boats, entrants=[poor, replace(good, results={})]))


def test_one_system_and_one_segment(compare):
    comparison = compare([["a b"]], {"only": ["a b"]})
    assert texts(comparison, "//h2") == ["test 1 segment, 1 reference"]
    assert not texts(comparison, "//*[@class='matrix']")


def test_the_page_is_repeatable_and_names_no_other_file(boats):
    page = comparison_page(boats)
    assert page == comparison_page(boats)
    assert not re.search(r"https?:|\bsrc=|@import|url\(", page)
