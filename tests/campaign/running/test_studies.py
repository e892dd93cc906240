import csv
import shutil
import statistics

import numpy as np
import pytest

from campaign.running.scoring import gain
from metrics import Scorer
from metrics.significance import SAMPLES, paired_bootstrap

NOISE = """
[studies.noise]
base = "good"
sets = ["dev"]
changes.Much = { tuning.noise = 0.8 }
changes.Little = { tuning.noise = 0.2 }
changes.Same = { pause = 0.001 }
"""


def rows(project):
    return {row["label"]: row for row in project.results["studies"][0]["rows"]}


def table(project, name):
    return list(csv.DictReader(project.files("tables")[f"{name}-ce-news.csv"].splitlines()))


def test_changes_are_measured_against_the_base_and_not_submitted(project):
    project.define(NOISE)
    project.run()
    base, much, _, same = (row["gains"]["BLEU2"] for row in rows(project).values())
    assert base["score"] == project.results["results"][0]["scores"]["BLEU2"]
    assert much["gain"] == pytest.approx(much["score"] - base["score"])
    assert much["interval"][0] < much["gain"] < much["interval"][1] < 0
    assert (same["gain"], same["interval"], same["p"]) == (0, [0, 0], 1)
    shown = table(project, "study-noise")
    assert [(row["Gain mark"], row["Seconds"]) for row in shown[1::2]] == [
        ("**", "1.5"),
        ("", "1.5"),
    ]
    assert len(project.files("submissions")) == 2
    assert [name for name in project.files("outputs") if "much" in name] == [
        "ce-news/dev/noise.much.txt"
    ]


def test_a_ranked_study_and_a_ranking_put_the_greatest_gain_first(project):
    project.define(f"""{NOISE}ranked = true
        [rankings.all.factors]
        Worst = {{ study = "noise", row = "Much" }}
        Best = {{ study = "noise" }}
    """)
    project.run()
    assert [row["System"] for row in table(project, "study-noise")][2:] == ["Little", "Much"]
    ranking = [(row["Factor"], float(row["Gain"])) for row in table(project, "ranking-all")]
    assert ranking == [("Best", 0), ("Worst", rows(project)["Much"]["gains"]["BLEU2"]["gain"])]


def test_a_change_can_be_the_baseline(project):
    project.define(f'{NOISE}baseline = "Much"')
    project.run()
    assert [row["baseline"] for row in rows(project).values()] == [None, "Much", "Much"]


def test_cumulative_changes_are_measured_against_the_row_before(project):
    project.define(f"{NOISE}cumulative = true")
    project.run()
    assert rows(project)["Same"]["baseline"] == "Little"
    assert rows(project)["Same"]["gains"]["BLEU2"]["gain"] == 0
    assert rows(project)["Little"]["gains"]["BLEU2"]["gain"] > 0


def test_a_grid_has_a_row_for_each_point_and_a_column_for_each_axis(project):
    project.define(
        '[studies.g]\nbase = "good"\ngrid = { tuning.noise = [0, 0.5], suffix = ["", " x"] }'
    )
    assert project.steps_run().count("tune") == 2
    shown = [row for row in table(project, "study-g") if row["Set"] == "test"]
    assert [row["noise"] for row in shown] == ["0", "0", "0.5", "0.5"]
    assert [row["systems"] for row in rows(project).values()][::2] == [["good"], ["worse"]]


def test_seeds_give_the_mean_and_spread(project):
    project.run("--set", "seeds=3", "--system", "worse")
    scores = [r["scores"]["BLEU2"] for r in project.results["results"] if r["set"] == "dev"]
    assert len(set(scores)) == 3
    [shown, _] = table(project, "study-seeds")
    assert float(shown["BLEU2"]) == pytest.approx(statistics.mean(scores))
    assert float(shown["Spread"]) == pytest.approx(statistics.stdev(scores))
    assert len(project.files("submissions")) == 1


def test_a_study_whose_data_is_absent_is_skipped_in_one_line(project):
    project.define(f'{NOISE}needs = ["monolingual"]')
    shutil.rmtree("data/monolingual")
    lines = [line for line in project.run().err.splitlines() if "noise" in line]
    assert lines == ["ce-news: skipping the study noise, as there is no monolingual text."]
    assert project.results["studies"] == []


def test_a_study_can_be_run_alone_and_scored_its_own_way(project):
    project.define(f'{NOISE}cased = false\nmetrics = ["bleu1"]')
    project.run("--system", "noise")
    assert "case:lc" in project.results["studies"][0]["signatures"]["BLEU1"]
    assert "worse" not in {result["system"] for result in project.results["results"]}


def test_a_gain_equals_a_slow_bootstrap_over_the_same_segments():
    rng = np.random.default_rng(0)
    scorer = Scorer(["a b c d e f"] * 200, metrics=["BLEU1"])

    def result(quality):
        outputs = [" ".join("abcdef"[: rng.binomial(5, quality) + 1]) for _ in range(200)]
        return scorer.score(outputs)["BLEU1"]

    row, baseline = [result(0.7), result(0.75)], [result(0.6), result(0.7)]
    differences = [
        np.mean([r.of(drawn).score - b.of(drawn).score for r, b in zip(row, baseline, strict=True)])
        for drawn in rng.integers(200, size=(SAMPLES, 200))
    ]
    expected = np.percentile(differences, [2.5, 97.5])
    assert gain(row, baseline).interval == pytest.approx(expected, abs=0.006)
    assert gain(row[:1], baseline[1:]).p == paired_bootstrap([(row[0], baseline[1])])[0]
