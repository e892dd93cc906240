import csv
import json
import shutil
import sys

import pytest

from metrics import score
from sgm import read_lines, read_outputs
from tests.grammar import write_lines

PRIMARY, CONTRAST = "ce-2013-lab-primary-a.xml", "ce-2013-lab-contrast-b.xml"
BOTH_WAYS = '[tasks.ec-news]\nsource = "en"\ntarget = "zh"\n'


def entered(project, set_name="test"):
    folder = project.out / "submissions" / "ce-news" / set_name
    return {path.name: read_outputs(path)[0].name for path in folder.iterdir()}


def test_a_run_leaves_outputs_scores_submissions_tables_and_a_report(project):
    printed = project.run()
    results = project.results["results"]
    assert [(r["task"], r["set"], r["system"]) for r in results] == [
        ("ce-news", name, system) for name in ("dev", "test") for system in ("good", "worse")
    ]
    output = list(read_lines(project.out / "outputs/ce-news/test/good.txt"))
    references = list(read_lines("data/ce-news/test-ref.txt"))
    assert results[2]["scores"] == score(output, references, "en", ["BLEU2", "NIST5"])
    assert f"{results[2]['scores']['BLEU2']:.4f}" in printed.out
    assert entered(project) == {PRIMARY: "good", CONTRAST: "worse"}
    assert read_outputs(project.out / results[2]["submission"])[0].texts == output
    assert set(project.files("tables")) == {
        f"{name}.{suffix}"
        for name in ("data", "cleaning", "results-ce-news")
        for suffix in ("md", "csv", "tex")
    }
    assert "worse" in (project.out / "report.html").read_text("utf-8")
    assert all(step["peak_memory"] > 10**6 for step in project.results["steps"])


def test_a_submission_describes_method_data_hardware_and_time(project):
    project.run()
    text = project.files("submissions")[f"ce-news/test/{PRIMARY}"]
    for fact in ("A table of characters", "600 sentence pairs", " cores, ", "1.5 s to translate"):
        assert fact in text


def test_the_primary_is_the_best_on_dev_unless_it_is_named(project):
    project.run("--set", "systems.good.tuning.noise=0.9")
    assert entered(project) == {PRIMARY: "worse", CONTRAST: "good"}
    project.run("--set", "systems.good.tuning.noise=0.9", "--set", "primary=good")
    assert entered(project) == {PRIMARY: "good", CONTRAST: "worse"}


def test_an_error_rate_ranks_the_other_way(project):
    project.run("--set", 'metrics=["mPER"]')
    good, worse = (result["scores"]["mPER"] for result in project.results["results"][:2])
    assert good < worse
    assert entered(project)[PRIMARY] == "good"


def test_systems_share_steps_and_a_change_redoes_only_what_depends_on_it(project):
    assert project.steps_run().count("count") == 1
    before = project.files("")
    assert project.steps_run() == []
    assert project.files("") == before
    assert project.steps_run("--set", "systems.worse.suffix=!") == [
        "decode dev",
        "decode test",
        "score worse on dev",
        "score worse on test",
    ]


def test_a_step_that_is_redone_with_the_same_result_spares_those_after_it(project):
    project.run()
    assert project.steps_run("--set", "systems.worse.tuning.noise=0.500000001") == ["tune"]


def test_a_blind_set_added_later_is_only_translated_and_submitted(project):
    project.run()
    write_lines(project.folder / "data/ce-news/blind-src.txt", ["玛丽看见了汽车。"])
    assert project.steps_run("--set", "tasks.ce-news.years.blind=2011") == ["decode blind"] * 2
    assert "ce-2011-lab-primary-a.xml" in entered(project, "blind")
    assert [r["scores"] for r in project.results["results"] if r["set"] == "blind"] == [{}, {}]


def test_choosing_a_task_or_system_keeps_the_finished_others(project):
    project.define(BOTH_WAYS)
    project.run("--task", "ce-news", "--system", "worse")
    assert set(project.files("outputs")) == {"ce-news/dev/worse.txt", "ce-news/test/worse.txt"}
    project.run("--task", "ec-news")
    project.run("--task", "ce-news", "--system", "good")
    assert len(project.files("submissions")) == 4
    assert project.steps_run() == []


def test_a_task_with_no_data_is_skipped_in_one_line(project):
    project.define('[tasks.uc-news]\nsource = "uy"\ntarget = "zh"\n')
    lines = [line for line in project.run().err.splitlines() if "uc-news" in line]
    assert lines == ["uc-news: skipped, as there is no data for it."]
    assert "no data for uc-news" in project.run("--task", "uc-news", status=1).err


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("parallel/news/toy.en", None, "toy.zh: its translation toy.en is missing"),
        ("parallel/news/toy.en", b"one line\n", "unequal line counts"),
        ("parallel/news/toy.zh", "a\n你好\n".encode("gb18030"), "toy.zh:2: not valid utf-8"),
        ("ce-news/dev-ref.txt", None, "the dev set has no references"),
        ("ce-news/test-src.txt", None, "its source is missing"),
        ("ce-news/test-ref.txt", b"one line\n", "has 1 line but"),
        ("ce-news/test-src.sgm", b"text\n", "has the same role"),
        (
            "ce-news/new-src.xml",
            b'<srcset srclang="fr"><doc docid="a"><seg id="1">x</seg></doc></srcset>',
            "the set is from fr into en",
        ),
    ],
)
def test_faults_in_the_data_are_reported_before_any_training(project, file, content, message):
    path = project.folder / "data" / file
    path.unlink() if content is None else path.write_bytes(content)
    assert message in project.run(status=1).err
    assert not (project.out / "steps").exists()


def test_a_dry_run_says_what_would_run_and_why_and_writes_nothing(project):
    assert "ce-news: count: new" in project.run("--dry-run").out
    assert not project.out.exists()
    project.run()
    assert project.run("--dry-run").out == "0 of 11 steps would run.\n"
    lines = project.run("--dry-run", "--set", "systems.worse.tuning.seed=2").out.splitlines()
    assert lines[:2] == [
        "ce-news: tune: changed system.tuning.seed",
        "ce-news: decode dev: follows 'tune'",
    ]
    assert lines[-1] == "5 of 11 steps would run."


def test_a_command_and_a_file_stand_beside_a_trained_system(project):
    (project.folder / "echo.py").write_text("import sys\nfor _ in sys.stdin: print('Tom saw it.')")
    project.define(f"""
        [systems.echo]
        kind = "command"
        command = [{json.dumps(sys.executable)}, "echo.py"]
        [systems.oracle]
        kind = "file"
        path = "data/{{task}}/{{set}}-ref.txt"
        sets = ["test"]
    """)
    project.run()
    assert entered(project)["ce-2013-lab-contrast-d.xml"] == "oracle"
    table = list(csv.DictReader(project.files("tables")["results-ce-news.csv"].splitlines()))
    assert [row["System"] for row in table[3:]] == ["good", "worse", "echo", "oracle"]
    assert float(table[-1]["BLEU2"]) == 1
    (project.folder / "echo.py").write_text("import sys\nfor _ in sys.stdin: print('Mary did.')")
    project.run()
    assert project.files("outputs")["ce-news/test/echo.txt"] == "Mary did.\n" * 40


def test_commands_run_one_at_a_time_and_may_write_a_file_that_they_name(project):
    code = (
        "import sys, time; log = open(sys.argv[1], 'a', 1); print('in', file=log); "
        "time.sleep(0.1); print('out', file=log); sys.stdout.write(sys.stdin.read())"
    )
    command = json.dumps([sys.executable, "-c", code, "log"])
    project.define(f'[systems.echo]\nkind = "command"\ncommand = {command}')
    (project.folder / "log").touch()
    project.run("--system", "echo", "--jobs", "2")
    assert (project.folder / "log").read_text().split() == ["in", "out"] * 2


def test_a_finished_system_that_was_not_chosen_is_still_scored(project):
    project.run()
    project.run("--system", "worse", "--set", 'metrics=["GTM"]')
    assert [list(result["scores"]) for result in project.results["results"]] == [["GTM"]] * 4


def test_any_name_of_a_system_stays_inside_the_folder_and_reads_back(project):
    name = "../</script>[bold]a|b=1%"
    project.define(f'[systems."{name}"]\nextends = "good"\n')
    assert name in project.run().out
    assert "ce-news/test/%2E.%2F%3C%2Fscript%3E[bold]a%7Cb=1%25.txt" in project.files("outputs")
    assert name in entered(project).values()


@pytest.mark.parametrize(("dialect", "suffix"), [("nist", "sgm"), ("wmt", "xml"), ("iwslt", "txt")])
def test_a_task_names_its_dialect(project, dialect, suffix):
    project.run("--set", f"tasks.ce-news.dialect={dialect}")
    path = project.out / f"submissions/ce-news/test/ce-2013-lab-primary-a.{suffix}"
    assert read_outputs(path)[0].dialect == dialect


def test_a_steps_notice_is_told_once_and_kept(project):
    project.define('stop_words = "data/ce-news/dev-ref.txt"')
    assert project.run().err.count("note: ce-news: tune: some words were left out") == 1
    assert project.results["notices"] == ["ce-news: tune: some words were left out"]


def test_export_writes_the_intermediate_files_of_the_primary(project):
    project.run("--set", "export=true")
    table = (project.step("tune") / "table.json").read_text()
    assert project.files("exports") == {"ce-news/test/rules.txt": table}


def test_the_sample_is_named_wherever_its_results_stand(project, monkeypatch):
    shutil.move("data", "elsewhere")
    monkeypatch.setattr(
        "campaign.running.tasks.sample_folder", lambda *_: project.folder / "elsewhere"
    )
    project.define('[sample]\ntasks = ["ce-news"]\nparallel.news = 1\ndev = 1\ntest = 1\n')
    file = project.folder / "campaign.toml"
    file.write_text(file.read_text().replace('data = "data"', ""))
    texts = [
        *project.run(),
        *project.files("tables").values(),
        *project.files("submissions").values(),
    ]
    assert all("Tatoeba" in text for text in texts)
    assert "Tatoeba" not in project.run("--data", "elsewhere").out
