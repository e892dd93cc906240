"""The built-in campaigns from end to end, with the real systems, on a model-written corpus."""

import re

from campaign.running.translate import load_system
from sgm import read_lines
from sgm.check import check_submission
from sgm.reader import read_source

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


def test_iwslt2005_gives_the_seven_tables(project):
    data = project.folder / "data"
    (data / "ce-news").rename(data / "ce-btec")
    (data / "parallel" / "news").rename(data / "parallel" / "supplied")
    (data / "monolingual").rename(data / "parallel" / "btec")
    printed = project.command("run", "iwslt2005", "--data", "data", "--out", project.out)
    assert set(re.findall(r"Table (\d)", printed.out)) == set("234567")
    assert re.search(r"parallel en \(base\) +600.*\(large\) +1,200", printed.out, re.S)
    assert len(project.results["rankings"][0]["factors"]) == 8
    assert sorted(project.files("submissions")) == [
        "ce-btec/test/ce-2005-site-contrast-b.txt",
        "ce-btec/test/ce-2005-site-primary-a.txt",
    ]
