"""Nothing stale is served, and nothing of the user's is lost."""

import io
import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from campaign.running.translate import load_system
from sgm import InputError, read_lines

SUBMISSION = "submissions/ce-news/test/ce-2013-lab-primary-a.xml"


def edit_in_place(path, old, new):
    """As slyly as can be: the size and the modification time stay."""
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(params=["small files", "large files"])
def any_size(request, monkeypatch):
    if request.param == "large files":
        monkeypatch.setattr("campaign.execution.digests.LARGE", 0)
        monkeypatch.setattr("campaign.execution.digests.SETTLED_SECONDS", 0.02)


def test_an_input_edited_in_place_is_noticed(project, any_size):
    project.run()
    project.run()
    edit_in_place(project.folder / "data/parallel/news/toy.en", b"Mary", b"Anna")
    assert "count: changed toy.en\n" in project.run("--dry-run").out
    assert "count" in project.steps_run()
    assert "Anna" in project.files("outputs")["ce-news/test/good.txt"]


def test_a_file_among_the_settings_counts_by_its_contents(project):
    words = project.folder / "words.txt"
    words.write_text("Mary\n")
    project.define('stop_words = "words.txt"')
    project.run()
    project.define('stop_words = "moved.txt"')
    words.rename("moved.txt").touch()
    assert project.steps_run() == []
    Path("moved.txt").write_text("Tom\n")
    assert "tune" in project.steps_run()


@pytest.mark.parametrize(
    "damage",
    [
        lambda step: edit_in_place(step / "table.json", b"Mary", b"Anna"),
        lambda step: (step / "table.json").unlink(),
        lambda step: (step / "step.json").write_text(""),
        lambda step: edit_in_place(step / "step.json", b"0.2", b"0.9"),
    ],
)
def test_a_damaged_step_is_not_used_and_is_made_again(project, any_size, damage):
    project.run()
    project.run()
    outputs = project.files("outputs")
    damage(project.step("tune"))
    with pytest.raises(InputError, match="damaged"):
        load_system(project.out, "ce-news", "good")
    assert "tune: its stored files are damaged" in project.run("--dry-run").out
    assert project.steps_run() == ["tune"]
    assert project.files("outputs") == outputs


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("bug", "KeyError: 'oops'"),
        pytest.param(
            "full disk",
            "the disk is full",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full"),
        ),
        pytest.param(
            "huge map",
            "the system refused memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="a limit of Linux"),
        ),
    ],
)
def test_when_a_system_fails_the_others_finish_and_its_old_files_go(project, trouble, message):
    project.run()
    options = ["--set", f"systems.good.trouble={trouble}", "--set", "systems.worse.trouble=none"]
    printed = project.run(*options, status=1)
    assert "error: good in ce-news failed: tune: " in printed.err
    assert message in printed.err
    assert {result["system"] for result in project.results["results"]} == {"worse"}
    assert [failure["system"] for failure in project.results["failures"]] == ["good"]
    assert set(project.files("outputs")) == {"ce-news/dev/worse.txt", "ce-news/test/worse.txt"}
    assert ['sysid="worse"' in text for text in project.files("submissions").values()] == [True]
    assert not list(project.out.glob("steps/*draft*"))
    with pytest.raises(InputError, match="no finished system 'good'"):
        load_system(project.out, "ce-news", "good")


def test_no_other_system_takes_the_place_of_a_named_primary_that_failed(project):
    project.run("--set", "primary=worse", "--set", "systems.worse.trouble=bug", status=1)
    assert list(project.files("submissions")) == ["ce-news/test/ce-2013-lab-contrast-b.xml"]


def test_an_interrupted_run_leaves_only_the_files_that_still_hold(project, monkeypatch):
    project.define('[tasks.ec-news]\nsource = "en"\ntarget = "zh"\n')
    project.run()

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("campaign.running.run.Scheduler.run", interrupt)
    project.run("--set", "tasks.ce-news.systems.good.suffix=!", status=130)
    assert {name.split("/")[0] for name in project.files("submissions")} == {"ec-news"}
    assert not (project.out / "results.json").exists()
    assert "interrupted" in project.command("clean", project.out, status=1).err


@pytest.mark.parametrize("name", ["results.json", "report.html", "run.json", SUBMISSION])
def test_a_users_file_is_never_replaced(project, name):
    path = project.out / name
    path.parent.mkdir(parents=True)
    path.write_text('{"mine": true}')
    assert "--out" in project.run(status=1).err
    assert path.read_text() == '{"mine": true}'


def test_a_users_files_beside_ours_survive_runs_and_cleaning(project):
    project.run()
    mine = [
        project.out / name / "notes.txt" for name in ("", "steps", "steps/x", "outputs/ce-news/dev")
    ]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    project.run("--set", "systems.good.suffix=!")
    project.command("clean", project.out)
    assert [path.read_text() for path in mine] == ["mine"] * 4


def test_a_submission_that_the_user_edited_is_moved_aside(project):
    project.run()
    original = (project.out / SUBMISSION).read_bytes()
    (project.out / SUBMISSION).write_text("my own words")
    assert "was edited" in project.run().err
    assert project.files("edited") == {f"1/{SUBMISSION}": "my own words"}
    assert (project.out / SUBMISSION).read_bytes() == original


def test_clean_frees_only_the_steps_that_nothing_uses(project):
    project.run("--set", "systems.worse.suffix=!")
    project.run("--system", "worse")
    assert "Removed 4 unused steps" in project.command("clean", project.out).out
    assert project.steps_run() == []
    assert "not a run folder" in project.command("clean", "data", status=1).err


def test_a_moved_run_translates_without_its_data_or_campaign_file(project, tmp_path, monkeypatch):
    Path("words.txt").write_text("Mary\n")
    project.define('stop_words = "words.txt"')
    project.run()
    expected = project.files("outputs")["ce-news/test/worse.txt"]
    source = Path(shutil.copy("data/ce-news/test-src.txt", tmp_path))
    moved = shutil.move(project.out, tmp_path / "moved")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(project.folder)
    command = ["translate", moved, "--task", "ce-news", "--system", "worse"]
    assert project.command(*command, source).out == expected
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(source.read_bytes().strip())))
    assert project.command(*command).out == expected
    translate = load_system(moved, "ce-news", "worse")
    assert translate(list(read_lines(source))) == expected.splitlines()


def test_a_stored_folder_of_format_1_opens(toy_kind, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "run")
    assert load_system(folder, "ce-news", "good")(["猫睡"]) == ["cat sleeps"]
    manifest = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(manifest | {"campaign_run_format": 2}))
    with pytest.raises(InputError, match="upgrade"):
        load_system(folder, "ce-news", "good")


@pytest.mark.parametrize("system", ["phrase", "hiero", "combined"])
def test_the_built_in_systems_of_a_stored_folder_of_format_1_translate(tmp_path, system):
    """They were trained on 40 pairs of the model-written corpus."""
    with tarfile.open(Path(__file__).parent / "format-1-statistical.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    translate = load_system(tmp_path, "ce-news", system)
    assert translate(["记者今天扔掉了雨伞。"]) == ["The reporter threw away the umbrella today."]
