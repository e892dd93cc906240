import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.definition.campaign import read_campaign
from campaign.definition.document import built_in, merge, read_document
from sgm import InputError


def systems(*overrides, task="ce-news"):
    entries = read_campaign("campaign.toml", overrides).tasks[task].entries
    return {name: entry.system for name, entry in entries.items()}


def test_a_system_inherits_deeply_and_set_reaches_its_heirs(project):
    project.define('[systems.third]\nextends = "worse"\nsuffix = "!"')
    third = systems("systems.good.tuning.seed=7")["third"]
    assert (third.tuning.seed, third.tuning.noise, third.suffix) == (7, 0.5, "!")


def test_a_task_can_change_a_system_or_leave_it_out(project):
    project.define("""
        tasks = ["ec-news"]
        [tasks.ec-news]
        source = "en"
        target = "zh"
        systems.good.suffix = "。"
    """)
    assert {name: each.suffix for name, each in systems().items()} == {"good": ""}
    assert [each.suffix for each in systems(task="ec-news").values()] == ["。", "。"]


def test_a_task_inherits_the_rules_that_it_does_not_give(project):
    table = read_campaign(".", ["protocol=wmt", "tasks.ce-news.year=2011"]).tasks["ce-news"].table
    assert (table.protocol, table.year) == ("wmt", 2011)


def test_submit_is_not_inherited(project):
    entries = read_campaign("campaign.toml", ["systems.good.submit=false"]).tasks["ce-news"].entries
    assert [entry.submit for entry in entries.values()] == [False, True]


def test_paths_are_relative_to_the_campaign_file(project, tmp_path, monkeypatch):
    project.define('stop_words = "data/ce-news/dev-ref.txt"')
    monkeypatch.chdir(tmp_path)
    worse = read_campaign("project/campaign.toml").tasks["ce-news"].entries["worse"].system
    assert worse.stop_words.path == project.folder / "data/ce-news/dev-ref.txt"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("tuning.sed = 2", ":17: systems.worse.tuning.sed: unknown setting; did you mean 'seed'?"),
        ('pause = "long"', ":17: systems.worse.pause: should be a valid number"),
        ('stop_words = "gone.txt"', ":17: systems.worse.stop_words: there is no file"),
        ('sets = "dev"', "should be a list in square brackets"),
        ('tasks = ["ce-new"]', "there is no task 'ce-new'; did you mean 'ce-news'?"),
        ("[systems.x]\nkind = 'neural'", "there is no kind 'neural'; the installed kinds are"),
        ("[systems.x]\nsuffix = '!'", "systems.x.kind: this setting is required"),
        ("[systems.x]\nextends = 'god'", ":18: systems.x.extends: there is no system 'god'; did"),
        ("[systems.x]\nextends = 'y'\n[systems.y]\nextends = 'x'", "y extends x extends y"),
        ("[systems.GOOD]\nkind = 'toy'", "cannot tell this name from 'good'"),
        ("[tasks.'../up']\nsource = 'a'\ntarget = 'b'", "use only letters, digits"),
        ("[tasks.b]\nsource = 'a'\ntarget = 'b'\nprimry = 'good'", "did you mean 'primary'?"),
        ("[tasks.b]\nsource = 'a'\ntarget = 'b'\nprimary = 'best'", "tasks.b.primary: there is no"),
        ("[studies.s]\nbase = 'good'", "give either `changes` or `grid`"),
        ("[studies.s]\nbase = 'good'\nchanges.A.sufix = '!'", ":19: studies.s.changes.A.sufix"),
        ("[studies.s]\nbase = 'good'\ngrid.pause = 1", "studies.s.grid.pause: give a list"),
        ("[rankings.r]\nfactors.A.study = 's'", "there is no study 's'"),
        ("[systems.worse]", "not valid TOML"),
        ("deep = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_the_place_and_the_cure(project, more, message):
    project.define(more)
    with pytest.raises(InputError, match=f"^campaign.toml.*{re.escape(message)}"):
        read_campaign("campaign.toml")


def test_a_file_saved_on_windows_reads_the_same(project):
    expected, path = systems(), Path("campaign.toml")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert systems() == expected


@pytest.mark.parametrize(
    ("assignment", "value"),
    [("a.b=3", 3), ("a.b = true", True), ('a."b"=[1, "x"]', [1, "x"]), (r"a.b=C:\x=1", r"C:\x=1")],
)
def test_set_takes_toml_or_a_bare_string(assignment, value):
    assert read_document("cwmt2013", [assignment]).table["a"] == {"b": value}


@pytest.mark.parametrize("assignment", ["site", "=3", "a..b=1"])
def test_set_refuses_what_is_no_assignment(assignment):
    with pytest.raises(InputError, match="write KEY=VALUE"):
        read_document("cwmt2013", [assignment])


def nested(inner):
    return st.dictionaries(st.sampled_from("abc"), inner)


TABLES = nested(st.recursive(st.integers(), nested))


@given(TABLES, TABLES)
def test_merging_changes_again_changes_nothing_and_spares_the_base(base, changes):
    before = repr(base)
    merged = merge(base, changes)
    assert merge(merged, changes) == merged
    assert merged.keys() == base.keys() | changes.keys()
    assert repr(base) == before


@pytest.mark.parametrize("name", built_in())
def test_init_writes_a_campaign_that_equals_the_built_in_one(project, name):
    project.command("init", name, "new")
    assert read_campaign("new/campaign.toml").tasks == read_campaign(name).tasks
    assert "is there already" in project.command("init", name, "new", status=1).err
