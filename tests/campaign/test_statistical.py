"""The built-in systems in a user's own campaign file."""

import json
from itertools import islice

import pytest

from campaign.running.translate import load_system
from sgm import read_lines
from tests.grammar import sentences, write_lines

PLAIN = """
[systems.plain]
kind = "phrase"
preset = "moses"
search.distortion_limit = 12
tuning.rounds = 2
"""


def bleu(project, system):
    results = project.results["results"]
    return next(
        r["scores"]["BLEU2"] for r in results if (r["system"], r["set"]) == (system, "test")
    )


def test_ready_links_and_a_ready_language_model_take_the_place_of_ours(project):
    pairs = [(" ".join(words), text[:-1].lower()) for words, text in islice(sentences(), 380)]
    for side, (language, kind) in enumerate([("zh", "src"), ("en", "ref")]):
        lines = [pair[side] for pair in pairs]
        lines[-1] = f"\u200b \u200b \u00a0 {lines[-1]}"  # Normalising would lose these tokens.
        write_lines(project.folder / f"data/parallel/news/toy.{language}", ["", *lines[80:]])
        write_lines(project.folder / f"data/ce-news/dev-{kind}.txt", lines[:40])
        write_lines(project.folder / f"data/ce-news/test-{kind}.txt", lines[40:80])
    corpus = ["data/parallel/news/toy.zh", "data/parallel/news/toy.en"]
    (project.folder / "links").write_text(project.command("align", *corpus).out)
    write_lines(project.folder / corpus[0], [*read_lines(corpus[0]), ""])  # It needs no links.
    (project.folder / "arpa").write_text(project.command("lm", corpus[1]).out, "utf-8")
    project.define(
        PLAIN
        + 'text.pretokenized = true\ntext.recasing = "none"\n'
        + 'alignment.file = "links"\nlm.file = "arpa"'
    )
    steps = project.steps_run("--system", "plain")
    assert {"read alignment", "read language model"} <= set(steps)
    assert not [step for step in steps if step.startswith(("align", "estimate"))]
    assert bleu(project, "plain") > 0.7

    (project.folder / "links").write_text("\n" + "0-0\n" * 299)
    assert "links: has 300 lines for 301 pairs" in project.run("--system", "plain", status=1).err


def test_marks_of_other_toolkits_are_ordinary_words_and_blank_lines_stay(project):
    odd = "see [X] a|b ||| <s> ( c"
    for name in (
        "parallel/news/toy.zh",
        "parallel/news/toy.en",
        "ce-news/dev-src.txt",
        "ce-news/dev-ref.txt",
    ):
        path = project.folder / "data" / name
        write_lines(
            path,
            [*read_lines(path), f"汤姆 {odd}" if "zh" in name or "src" in name else f"Tom {odd}"],
        )
    project.define(PLAIN)
    project.run("--system", "plain")
    blank, found, long = load_system(project.out, "ce-news", "plain")(
        ["", odd, "汤姆购买了汽车。" * 200]
    )
    assert blank == ""
    assert sorted(found.lower().replace(" ", "")) == sorted(odd.lower().replace(" ", ""))
    assert long.count("Tom") == 200


def test_weights_are_kept_without_tuning_and_checked_by_name(project):
    project.define(PLAIN + 'tuning.method = "none"\nweights.distortion = 0.7')
    project.run("--system", "plain")
    stored = json.loads((project.step("keep weights") / "weights.json").read_bytes())
    assert stored["search"]["distortion"] == 0.7
    project.define(PLAIN + "weights.distorsion = 0.7")
    assert "no feature distorsion" in project.run(status=1).err


@pytest.mark.parametrize("name", ["dev", "test"])
def test_an_endless_segment_is_refused_before_any_training(project, name):
    path = project.folder / f"data/ce-news/{name}-src.txt"
    write_lines(path, [*list(read_lines(path))[:-1], "汽车" * 30_000])
    project.define(PLAIN + "sets = ['test']")
    assert f"{name}-src.txt:40: the segment '汽车汽车" in project.run(status=1).err
    assert not project.files("steps")


@pytest.mark.parametrize(
    "setting",
    [
        "weights.lm=1e300",
        "weights.lm=nan",
        f"search.pops={2**63 - 1}",
        "search.threshold=1e-20",
        "lm.memory=inf",
    ],
)
def test_a_number_that_the_kernels_cannot_hold_is_refused(project, setting):
    project.define(PLAIN)
    error = project.run("--set", f"systems.plain.{setting}", status=1).err
    assert setting.partition("=")[0] in error and "than or equal to" in error
