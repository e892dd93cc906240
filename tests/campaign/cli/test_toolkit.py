import random
import signal
import sys
from itertools import islice

import pytest

from campaign.cli.toolkit import scratch_folder
from systems.lm.arpa import read_arpa
from tests.grammar import sentences, write_lines
from tests.systems.search.naive import RandomModel


def write_bitext(folder):
    chinese, english = zip(*islice(sentences(), 200), strict=True)
    write_lines(folder / "zh", map(" ".join, chinese))
    write_lines(folder / "en", (f"{line[:-1].lower()} {line[-1]}" for line in english))


def test_align_prints_a_line_of_links_for_each_pair(project):
    write_bitext(project.folder)
    lines = project.command("align", "zh", "en").out.splitlines()
    assert len(lines) == 200
    assert sum(line.startswith("0-") for line in lines) > 180


def test_align_refuses_unequal_files(project):
    write_lines(project.folder / "two", "ab")
    write_lines(project.folder / "one", "a")
    assert "two has 2, one has 1" in project.command("align", "two", "one", status=1).err


def test_blank_lines_at_the_end_change_nothing(project):
    write_bitext(project.folder)
    (project.folder / "blank").write_bytes((project.folder / "en").read_bytes() + b"\n \n")
    for command in ["align", "zh"], ["lm"]:
        assert project.command(*command, "blank").out == project.command(*command, "en").out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows kills without a signal")
def test_a_terminated_command_leaves_no_scratch():
    with pytest.raises(SystemExit, match="143"), scratch_folder() as folder:
        signal.raise_signal(signal.SIGTERM)
    assert not folder.exists()


def test_lm_prints_arpa_and_says_what_it_pruned(project):
    write_bitext(project.folder)
    whole = project.command("lm", "en", "--order", 3, "--dev", "en")
    (project.folder / "arpa").write_text(whole.out, "utf-8")
    assert read_arpa(project.folder / "arpa")[0].order == 3
    assert whole.err.splitlines()[-1].startswith("Perplexity ")
    pruned = project.command(
        "lm", *["en"] * 2, "data/monolingual/toy.en", "--order", 9, "--memory", 0.001
    )
    assert "leaves out" in pruned.err and "9-grams seen fewer than 2 times" in pruned.err


def test_lm_refuses_a_text_without_words(project):
    write_lines(project.folder / "blank", ["", " "])
    assert "blank: has no words" in project.command("lm", "blank", status=1).err


def test_decode_prints_the_best_or_the_n_best(project):
    ini = RandomModel(random.Random(0), project.folder, hierarchical=False).ini
    write_lines(project.folder / "input", ["a b c", "", "strange"])
    best = project.command("decode", ini, "input")
    assert best.out.split("\n")[1:] == ["", "strange", ""]
    assert "for 4 words" in best.err
    rows = [
        line.split("|||")
        for line in project.command("decode", ini, "input", "--nbest", 3).out.splitlines()
    ]
    assert [int(row[0]) for row in rows] == [0, 0, 0, 1, 2]
    assert rows[0][1].split() == best.out.split("\n")[0].split()
    assert rows[0][2].split()[0] == "KENLM0="
