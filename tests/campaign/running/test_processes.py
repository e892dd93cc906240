"""Runs with real worker processes, and real ways of stopping them."""

import json
import os
import random
import signal
import sys
import time
from functools import partial

import psutil
import pytest

RUN = ("run", "campaign.toml")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def wait_for(process, text):
    assert any(text in line for line in process.stderr), f"it never said {text!r}"


def finish(process):
    _, errors = process.communicate(timeout=120)
    return process.returncode, errors


def survivors(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while (alive := list(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive


def outcome(project, out):
    results = json.loads((out / "results.json").read_bytes())["results"]
    return project.files("outputs", out), [(r["set"], r["system"], r["scores"]) for r in results]


@posix
@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda pid: os.killpg(pid, signal.SIGINT), 130), (lambda pid: os.kill(pid, 9), -9)],
    ids=["Ctrl-C", "kill -9"],
)
def test_stopping_a_run_inside_a_kernel_leaves_no_process(project, stop, status):
    project.define('trouble = "hang"')
    # A shell's background jobs ignore Ctrl-C, and so would their children.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"start_new_session": True, "preexec_fn": as_in_a_terminal}
    process = project.start(*RUN, "--system", "worse", **options)
    wait_for(process, "hanging")
    time.sleep(1)
    children = psutil.Process(process.pid).children(recursive=True)
    stop(process.pid)
    code, errors = finish(process)
    assert len(children) == 2
    assert survivors(children) == []
    assert code == status
    assert "Traceback" not in errors


def test_a_run_killed_at_twenty_random_moments_ends_like_an_unbroken_one(project):
    project.define('[studies.g]\nbase = "worse"\ngrid.tuning.seed = [1, 2, 3, 4, 5, 6]')
    project.run("--out", "unbroken", "--jobs", "3")
    rng = random.Random(1)
    slowly = ["--set", "systems.good.pause=0.04"]
    for _ in range(20):
        process = project.start(*RUN, *slowly, "--jobs", "1")
        process.stderr.readline()
        time.sleep(rng.uniform(0, 0.2))
        process.kill()
        finish(process)
    assert finish(project.start(*RUN, *slowly, "--jobs", "2"))[0] == 0
    assert outcome(project, project.out) == outcome(project, project.folder / "unbroken")
    assert not list(project.out.glob("steps/*draft*"))


def test_a_second_run_on_one_folder_waits_and_then_uses_the_work_of_the_first(project):
    project.define('trouble = "hang"')
    first = project.start(*RUN, "--jobs", "1")
    wait_for(first, "hanging")
    second = project.start(*RUN, "--system", "good")
    wait_for(second, "Waiting for another run")
    assert second.poll() is None
    first.kill()
    finish(first)
    code, errors = finish(second)
    assert code == 0
    assert "count" not in errors


def test_a_crashed_worker_fails_only_its_own_system(project):
    project.define('trouble = "crash"')
    code, errors = finish(project.start(*RUN, "--jobs", "1"))
    assert code == 1
    assert "worse in ce-news failed: tune: its process died with status 9" in errors
    assert len(project.results["results"]) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
@pytest.mark.parametrize("limit", [1_000, 20_000])
def test_a_run_that_could_not_write_resumes(project, limit):
    import resource

    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    code, errors = finish(project.start(*RUN, "--jobs", "1", preexec_fn=restrict))
    assert code == 1
    assert "File too large" in errors
    assert "Traceback" not in errors
    project.run()
    project.run("--out", "unbroken")
    assert outcome(project, project.out) == outcome(project, project.folder / "unbroken")


def test_translate_answers_a_line_of_a_pipe_before_the_next_comes(project):
    project.run()
    process = project.start("translate", project.out, "--task", "ce-news", "--system", "good")
    for source, translation in (("玛丽", "Mary"), ("", ""), ("汤姆", "Tom")):
        print(source, file=process.stdin, flush=True)
        assert process.stdout.readline() == f"{translation}\n"
    assert finish(process) == (0, "")
