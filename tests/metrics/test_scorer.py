import doctest
from math import exp, log2

import pytest

import metrics
from metrics import Metric, MetricError, Protocol, Scorer, score
from metrics.catalog.ter import Ter
from metrics.metric import columns, ratio


@pytest.mark.parametrize(
    ("metric", "hypothesis", "references", "expected"),
    [
        ("BLEU1", "a b", ["a b c d e f", None], exp(-2)),
        ("BLEU1", "a b", ["a b c d e f", " "], exp(-2)),
        ("BLEU1", "a b c", ["a", "a b c d"], 1),
        ("BLEU4", "a b c", ["a b c"], 0),
        ("BLEU2", "a b", ["\ufeffa b"], 1),
        ("NIST1", "a b c d", ["a b x y", "p q c d"], 3),
        ("NIST5", "good night", ["good night"], 1),
        ("GTM", "a a b", ["a x", "a y"], 0.8),
        ("mWER", "a b c d", ["a b"], 0.5),
        ("mPER", "b a", ["a b c"], 1 / 3),
        ("ICT", "x 中 y", ["x y z", "x y"], 0.6046),
        ("ICT", "", ["a b"], 0),
        ("ICT", "wrong", ["a b"], 0),
        ("ICT", "yes", ["yes"], 1),
        ("ICT", "a " * 3000, ["a"], 0),
        ("TER", "c d a b", ["a b c d"], 0.25),
        ("TER", "", ["a b"], 1),
        ("METEOR", "the car stop", ["the cars stop"], (0.25 + 0.45 + 0.75) / 1.75),
        ("METEOR", "", ["a b"], 0),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_segment(metric, hypothesis, references, expected):
    assert score([hypothesis], [references], metrics=[metric]) == {
        metric: pytest.approx(expected, abs=5e-5)
    }


def test_the_language_alone_makes_chinese_ter_count_characters():
    assert score(["今天天气很好"], ["今天天气不好"], "zh")["TER"] == pytest.approx(1 / 6)


def test_chinese_without_a_language_is_refused():
    with pytest.raises(MetricError, match="mostly Chinese"):
        score(["今天天气很好"], ["今天 iPhone 天气不好"])
    assert score(["He wrote 北京 there"], ["He wrote 北京 there"])["BLEU4"] == 1


def test_a_long_segment_cannot_make_up_for_a_short_one_under_the_strict_penalty():
    scores = score(["a", "a b c"], ["a b", ["a b", "b c"]], metrics=["BLEU1", "bleu1_sbp"])
    assert scores == pytest.approx({"BLEU1": 1, "BLEU1-SBP": exp(1 - 4 / 3)})


def test_mteval_smooths_and_takes_the_closest_reference():
    scores = score(["A x c"], [["a", "a b c d"]], metrics=["BLEU2", "BLEU4"], protocol="nist")
    precisions = 2 / 3 * 1 / 4
    assert scores["BLEU2"] == pytest.approx(exp(-1 / 3) * precisions**0.5)
    assert scores["BLEU4"] == pytest.approx(exp(-1 / 3) * (precisions / 4) ** 0.25)


def test_only_mteval_takes_zero_for_no_prefix():
    cwmt, nist = (score(["0 a"], ["0 a"], protocol=name)["NIST5"] for name in ("cwmt", "nist"))
    assert (cwmt, nist) == pytest.approx((1, 1 + log2(2)))


def test_a_segment_that_is_blank_on_both_sides_changes_nothing():
    assert score(["a b c d x", ""], ["a b c d e", ""]) == score(["a b c d x"], ["a b c d e"])


def test_default_columns_and_orders():
    six = ("GTM", "mWER", "mPER", "ICT", "METEOR", "TER")
    chinese = Protocol("cwmt", "zh")
    assert Protocol().columns == ("BLEU4-SBP", "BLEU4", "NIST5", *six)
    assert chinese.columns == ("BLEU5-SBP", "BLEU5", "BLEU6", "NIST6", "NIST7", *six)
    assert [chinese.metric(name).name for name in ("bleu", "NIST", "chrf")] == [
        "BLEU5",
        "NIST5",
        "chrF",
    ]


def test_signatures_name_the_settings():
    scorer = Scorer([["a", "b"], ["c"]], Protocol("cwmt", "en", cased=False), ["METEOR"])
    assert scorer.signatures["METEOR"] == (
        "protocol:cwmt|lang:en|nrefs:var|case:lc|tok:13a|match:exact+stem|ties:sgml|version:1"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a"], ["a", "b"]), "1 hypotheses and references for 2 segments"),
        (("ab", ["a", "b"]), "hypotheses are one string"),
        ((["a"], "a"), "references are one string"),
        ((["a"], [[None, ""]]), "all empty"),
        ((["a"], ["a"], "en", ["BLEU10"]), "no metric 'BLEU10'"),
        ((["a"], ["a"], "en", [], "wat"), "no protocol 'wat'"),
    ],
)
def test_misuse_is_refused(arguments, message):
    with pytest.raises(MetricError, match=message):
        score(*arguments)


def test_a_metric_refuses_a_long_segment_and_the_others_go_on():
    talk = " ".join(f"w{n}" for n in range(5000))
    scores = Scorer(["a", talk]).score(["a", talk])
    assert list(scores.refused) == ["TER"]
    assert scores["METEOR"].score == scores["BLEU4"].score == 1
    with pytest.raises(MetricError, match="number 2 has 5,000 tokens, and the limit is 2,000"):
        scores["TER"]


def test_systems_scored_together_get_their_own_results_and_refusals():
    scorer = Scorer(["a b c", "d e f"])
    systems = [["a b c", "d f e"], ["a b c", "x " * 2001], ["d f e", "a b c"]]
    together = scorer.score_all(systems)
    assert [list(scores.refused) for scores in together] == [[], ["TER"], []]
    for scores, alone in zip(together, map(scorer.score, systems), strict=True):
        assert scores.keys() == alone.keys()
        assert all((scores[name].statistics == alone[name].statistics).all() for name in alone)


def test_searches_that_would_not_end_are_refused(monkeypatch):
    monkeypatch.setattr(Ter, "budget", 10_000)
    scores = Scorer(["b " + "a " * 1900]).score(["a " * 1900 + "b"])
    assert "ways to match" in str(scores.refused["METEOR"])
    assert "repeated or disordered" in str(scores.refused["TER"])
    assert scores["mPER"].score == 0


def test_a_metric_of_ones_own():
    class LengthRatio(Metric):
        name = "Length"

        def statistics(self, batch):
            return columns(batch.lengths, batch.mean_reference_length)

        def score(self, totals):
            return ratio(totals[..., 0], totals[..., 1])

    assert score(["a b c"], [["a", "a b c"]], metrics=[LengthRatio()]) == {"Length": 1.5}


def test_the_example_of_the_package():
    assert doctest.testmod(metrics) == (0, 3)
