import sys

import pytest

from campaign.running.translate import load_system
from sgm import read_lines

SPOILER = """
import sys
from pathlib import Path
def read(kind):
    paths = sorted(Path("data/ce-news").glob(f"*-{kind}.txt"))
    return "".join(path.read_text("utf-8") for path in paths).splitlines()
answers = dict(zip(read("src"), read("ref")))
for line in sys.stdin.buffer.read().decode().splitlines():
    spoilt = sum(line.encode()) % 3 == int(sys.argv[1])
    print(f"Nonsense number {sys.argv[1]} here." if spoilt else answers[line])
"""


def test_programs_that_err_in_different_places_outvote_each_other(project):
    (project.folder / "spoil.py").write_text(SPOILER)
    systems = [
        f"[systems.s{n}]\nkind = 'command'\ncommand = [{sys.executable!r}, 'spoil.py', '{n}']\n"
        for n in range(3)
    ]
    project.define(
        "".join(systems) + "[systems.all]\nkind = 'combined'\nmembers = ['s0', 's1', 's2']"
    )
    project.run()
    source, truth = (list(read_lines(f"data/ce-news/test-{kind}.txt")) for kind in ("src", "ref"))
    outputs = project.files("outputs")
    assert "Nonsense" in outputs["ce-news/test/s0.txt"]
    assert outputs["ce-news/test/all.txt"].splitlines() == truth
    translate = load_system(project.out, "ce-news", "all")
    assert translate(source) == truth
    assert translate([]) == []


def test_an_unknown_member_is_named_before_any_work(project):
    project.define("[systems.all]\nkind = 'combined'\nmembers = ['good', 'god']")
    assert "members: no system god; choose from good, worse" in project.run(status=1).err
    assert not project.files("steps")


@pytest.mark.parametrize(("has", "lacks"), [("dev", "test"), ("test", "dev")])
def test_a_member_is_not_asked_for_a_set_that_it_is_kept_from(project, has, lacks):
    project.define(
        f"[systems.made]\nkind = 'file'\npath = 'data/ce-news/{has}-ref.txt'\nsets = ['{has}']\n"
        "[systems.all]\nkind = 'combined'\nmembers = ['good', 'made']"
    )
    assert f"members: made does not translate the set '{lacks}'" in project.run(status=1).err
    assert not project.files("steps")
