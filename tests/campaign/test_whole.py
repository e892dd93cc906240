"""The built-in campaigns from end to end, with the real systems, on a model-written corpus."""

import re
from statistics import mean, stdev

import pytest

from campaign.running.translate import load_system
from sgm import read_lines
from sgm.check import check_submission
from sgm.reader import read_source
from tests.grammar import write_lines

ORDINARY = {"ce-news": r"[A-Z]\w*([,.!]? \w+)*[.!]?", "ec-news": r"[\w，。！]+"}


def test_cwmt2013_learns_the_grammar_in_both_directions(project):
    options = ["cwmt2013", "--data", "data", "--out", project.out, "--set", "export=true"]
    printed = project.command("run", *options)
    assert "ec-tech: skipped" in printed.err
    assert "The smaller language model against the larger" in printed.out
    tested = [each for each in project.results["results"] if each["set"] == "test"]
    assert {(each["task"], each["system"]) for each in tested} >= {
        (task, system) for task in ("ce-news", "ec-news") for system in ("phrase", "hiero")
    }
    for result in tested:
        source = read_source(project.folder / "data" / result["task"] / "test-src.txt")
        output = list(read_lines(project.out / result["output"]))
        ordinary = ORDINARY[result["task"]]
        assert [line for line in output if not re.fullmatch(ordinary, line)] == []
        assert next(iter(result["scores"].values())) > 0.6
        assert not check_submission(project.out / result["submission"], source).faults
        translate = load_system(project.out, result["task"], result["system"])
        assert translate(source.texts) == output
    assert "All steps were finished already" in project.command("run", *options).err


@pytest.fixture
def btec(project):
    """The options that run iwslt2005 on a test set in IWSLT's lines, with 16 references."""
    data = project.folder / "data"
    (data / "ce-news").rename(data / "ce-btec")
    (data / "parallel" / "news").rename(data / "parallel" / "supplied")
    (data / "monolingual").rename(data / "parallel" / "btec")
    for side, copies in (("src", 1), ("ref", 16)):
        path = data / "ce-btec" / f"test-{side}.txt"
        lines = [
            f"TEST_{n:03}\\{copy + 1:02}\\{text if copy == n % copies else f'Wrong number {copy}.'}"
            for n, text in enumerate(read_lines(path))
            for copy in range(copies)
        ]
        write_lines(path, lines)
    return ["run", "iwslt2005", "--data", "data", "--out", project.out]


def test_iwslt2005_gives_the_seven_tables(project, btec):
    printed = project.command(*btec)
    assert re.findall(r"Table (\d)", printed.out) == list("233344567")
    assert re.search(r"parallel en \(base\) +600.*\(large\) +1,200", printed.out, re.S)
    assert len(project.results["rankings"][0]["factors"]) == 8
    assert sorted(project.files("submissions")) == [
        "ce-btec/test/ce-2005-site-contrast-b.txt",
        "ce-btec/test/ce-2005-site-primary-a.txt",
    ]


def test_iwslt2005_scores_against_16_references_and_submits_iwslt_lines(project, btec):
    printed = project.command(*btec, "--system", "phrase")
    assert "test, 16 references" in printed.out
    [result] = [each for each in project.results["results"] if each["set"] == "test"]
    assert result["scores"]["BLEU4"] > 0.6, "each reference is right for a sixteenth of the set"
    output = read_lines(project.out / result["output"])
    assert list(read_lines(project.out / result["submission"])) == [
        f"TEST_{n:03}\\01\\{text}" for n, text in enumerate(output)
    ]


def test_iwslt2005_repeats_tuning_over_seeds(project, btec):
    settings = ["systems.base.tuning.method=mert", "systems.base.tuning.rounds=2", "seeds=3"]
    project.command(*btec, "--system", "together", *(f"--set={each}" for each in settings))
    scores = {
        each["system"]: each["scores"]["BLEU4"]
        for each in project.results["results"]
        if each["set"] == "test"
    }
    [study] = [each for each in project.results["studies"] if each["name"] == "together"]
    for row in study["rows"]:
        repeats, gain = [scores[name] for name in row["systems"]], row["gains"]["BLEU4"]
        assert len(repeats) == 3
        assert (gain["score"], gain["spread"]) == pytest.approx((mean(repeats), stdev(repeats)))
    assert any(row["gains"]["BLEU4"]["spread"] > 0 for row in study["rows"])
