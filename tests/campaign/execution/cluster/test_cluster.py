import json
import os
import signal
import socket
import subprocess
import sys
from collections import defaultdict
from functools import partial

import psutil
import pytest

from sgm import read_lines
from systems.text.batches import SHARD
from tests.campaign.execution.cluster.sharded import SIGNALS
from tests.campaign.running.test_processes import finish, posix, survivors, wait_for
from tests.grammar import write_lines

pytestmark = posix
REAL = """
[systems.phrase]
kind = "phrase"
tuning.rounds = 2

[systems.hiero]
extends = "phrase"
kind = "hiero"
"""


@pytest.fixture
def sharded(project, tmp_path):
    """The arguments that run a system with one step of ten shards."""
    with (tmp_path / "site" / "toy-1.dist-info" / "entry_points.txt").open("a") as file:
        file.write("sharded = tests.campaign.execution.cluster.sharded:Sharded\n")
    project.define('[systems.cut]\nkind = "sharded"\nsets = ["test"]')
    SIGNALS.mkdir()
    return ["run", "campaign.toml", "--system", "cut"]


def signed(role):
    """The processes that have taken this role, each under its worker's."""
    return dict(map(int, path.name.split()[1:]) for path in SIGNALS.glob(f"{role} *"))


def hold_midway(project, dask, sharded, **options):
    """Start a run, and return it once both workers are inside a shard."""
    (SIGNALS / "hold").touch()
    run = project.start(*sharded, "--scheduler", dask.address, **options)
    dask.until(lambda: run.poll() is not None or signed("shard").keys() == dask.workers.keys())
    assert run.poll() is None, finish(run)
    return run


def stored(out):
    """The name of each step, and the hash of each of its files."""
    return {
        path.parent.name: json.loads(path.read_bytes())["files"]
        for path in out.glob("steps/*/step.json")
    }


def assert_as_local(project, arguments):
    assert finish(project.start(*arguments, "--out", "local"))[0] == 0
    assert stored(project.out) == stored(project.folder / "local") != {}
    assert project.files("outputs") == project.files("outputs", project.folder / "local")
    assert not list(project.out.glob("steps/*draft*"))


def test_the_real_systems_give_the_local_results_from_shards_on_both_workers(project, dask):
    from distributed import get_task_stream

    text = project.folder / "data" / "monolingual" / "toy.en"
    write_lines(text, list(read_lines(text)) * (2 * SHARD // text.stat().st_size))
    project.define(REAL)
    arguments = ["run", "campaign.toml", "--system", "phrase", "--system", "hiero"]
    with get_task_stream(dask.client) as stream:
        project.command(*arguments, "--scheduler", dask.address)
    titles = {step["name"]: step["title"].split(": ")[1] for step in project.results["steps"]}
    workers = defaultdict(set)
    for task in stream.data:
        if task["key"][0] == "shard":
            workers[titles[task["key"][1].partition(".")[0]]].add(task["worker"])
    spread = {title for title, used in workers.items() if len(used) == 2}
    assert spread >= {"clean monolingual text", "tune hiero", "translate test with hiero"}
    assert_as_local(project, arguments)
    assert "finished already" in project.command(*arguments).err


@pytest.mark.parametrize("victim", ["step", "shard"])
def test_a_worker_killed_midway_changes_no_result(project, dask, sharded, victim):
    run = hold_midway(project, dask, sharded)
    [host] = signed("step")
    [other] = dask.workers.keys() - {host}
    killed = host if victim == "step" else other
    children = psutil.Process(killed).children()
    dask.kill(killed)
    (SIGNALS / "hold").unlink()
    code, errors = finish(run)
    assert code == 0, errors
    assert ("so it starts again" in errors) == (victim == "step")
    assert children and survivors(children) == []
    assert_as_local(project, sharded)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "kill"])
def test_stopping_a_run_stops_its_work_on_the_cluster(project, dask, sharded, stop):
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    run = hold_midway(project, dask, sharded, preexec_fn=as_in_a_terminal)
    busy = [psutil.Process(pid) for role in ("step", "shard") for pid in signed(role).values()]
    run.send_signal(stop)
    assert "Traceback" not in finish(run)[1]
    assert survivors(busy) == []
    (SIGNALS / "hold").unlink()
    assert project.steps_run("--system", "cut") == ["decode", "score cut on test"]


def test_shards_count_toward_their_step_and_fail_it_in_their_own_words(project, dask, sharded):
    (SIGNALS / "refuse").touch()
    printed = project.command(*sharded, "--scheduler", dask.address, status=1)
    assert "cut in ce-news failed: decode: corpus:7: this will not do\n" in printed.err
    (SIGNALS / "refuse").rename(SIGNALS / "toil")
    project.command(*sharded, "--scheduler", dask.address)
    [step] = [step for step in project.results["steps"] if step["title"].endswith("decode")]
    assert step["cpu_seconds"] >= 10 * 0.05


def test_programs_run_one_at_a_time_in_the_campaigns_folder(project, dask):
    (project.folder / "alone.sh").write_text("mkdir busy && sleep 0.5 && rmdir busy && cat")
    project.define('[systems.shell]\nkind = "command"\ncommand = ["sh", "alone.sh"]')
    project.run("--system", "shell", "--scheduler", dask.address)
    assert project.files("outputs")["ce-news/test/shell.txt"].splitlines() == list(
        read_lines(project.folder / "data" / "ce-news" / "test-src.txt")
    )


def test_a_worker_with_other_code_ends_the_run(project, dask, monkeypatch):
    monkeypatch.setattr("campaign.execution.cluster.setting._versions", lambda: {"numpy": "0.1"})
    error = project.run("--scheduler", dask.address, status=1).err
    assert "and the run has 0.1; start the workers in the environment of the run" in error
    assert not project.files("steps")


def test_a_worker_without_our_code_ends_the_run(project, dask):
    shadow = dask.folder / "campaign.py"
    shadow.touch()
    dask.scale(0)
    dask.scale(1)
    try:
        error = project.run("--scheduler", dask.address, status=1).err
    finally:
        shadow.unlink()
        dask.scale(0)
    assert "cannot run steps: No module named 'campaign.execution'" in error


def test_a_run_waits_for_its_first_worker(project, scheduler, sharded):
    scheduler.scale(0)
    run = project.start(*sharded, "--scheduler", scheduler.address)
    wait_for(run, "Waiting for workers")
    scheduler.scale(1)
    assert finish(run)[0] == 0
    assert signed("shard").keys() == signed("step").keys() == scheduler.workers.keys()


def test_an_address_at_which_nothing_answers_is_refused(project, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("campaign.execution.cluster.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"smoke://127.0.0.1:{port}", ""):
            error = project.run("--scheduler", address, status=1).err
            assert f"no Dask scheduler answers at {address!r}" in error
    assert not project.out.exists()


def test_without_the_extra_the_error_names_it(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "mt-campaign[cluster]" in project.run("--scheduler", "unused", status=1).err


def test_without_the_option_nothing_listens_and_dask_is_not_imported(project, sharded, tmp_path):
    """Every process of the run starts with a hook that notes such events."""
    (tmp_path / "site" / "sitecustomize.py").write_text(
        "import os, sys\n"
        "def note(event, arguments):\n"
        "    if event == 'socket.bind' or event == 'import':\n"
        f"        with open({str(tmp_path / 'events')!r}, 'a') as file:\n"
        "            print(os.getpid(), event, str(arguments[0]).split('.')[0], file=file)\n"
        "sys.addaudithook(note)\n"
    )

    def events():
        lines = [line.split()[:3] for line in read_lines(tmp_path / "events")]
        return ({line[part] for line in lines} for part in range(3))

    assert finish(project.start(*sharded))[0] == 0
    processes, kinds, modules = events()
    assert len(processes) > 1
    assert kinds == {"import"}
    assert not modules & {"dask", "distributed"}
    listen = "import socket; socket.socket().bind(('127.0.0.1', 0))"
    subprocess.run([sys.executable, "-c", listen], check=True, env=os.environ)
    assert "socket.bind" in list(events())[1], "the hook would not have seen it"


def test_a_run_that_loses_its_scheduler_says_so(project, dask, sharded):
    """It comes last, as the scheduler does not come back."""
    run = hold_midway(project, dask, sharded)
    dask.scheduler.kill()
    code, errors = finish(run)
    assert code == 1
    assert "the connection to the Dask scheduler was lost" in errors
    assert "Traceback" not in errors
