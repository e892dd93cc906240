import subprocess
import sys
from concurrent.futures import Future
from unittest.mock import Mock

import pytest

from campaign.execution import digests
from campaign.execution.errors import DeathError
from campaign.execution.graph import Graph
from campaign.execution.job import perform
from campaign.execution.scheduler import Capacity, Scheduler
from campaign.execution.store import Store
from campaign.running.run import Request, Run
from campaign.running.translate import load_system
from systems.step import Step


class Mortal:
    """Workers whose first few attempts are given up for dead."""

    attempts = 3

    def __init__(self, deaths):
        self.deaths, self.given_up = deaths, []

    def capacities(self):
        return {"only": Capacity(1, 1, 2**30)}

    def start(self, job, worker):
        future = Future()
        if len(self.given_up) < self.deaths:
            self.given_up.append(job)
            future.set_exception(DeathError("its worker died"))
        else:
            future.set_result(perform(job))
        return future


def sign(work):
    (work.folder / "draft").write_text(work.folder.parent.name)


def run(folder, workers):
    graph = Graph(digests.Digests())
    node = graph.add(Step("sign", sign, {}), "task")
    Scheduler(graph, Store(folder), workers, Mock()).run([node])
    return node


def test_a_step_that_keeps_dying_fails_in_the_end(tmp_path):
    assert run(tmp_path, Mortal(2)).record
    assert run(tmp_path / "other", Mortal(3)).error == "sign: its worker died"


def test_an_attempt_that_was_given_up_but_goes_on_stores_nothing(tmp_path):
    workers = Mortal(3)
    name = run(tmp_path, workers).name
    zombie = workers.given_up[0]
    zombie.draft.mkdir()
    perform(zombie)
    store = Store(tmp_path)
    assert store.find(name) is None
    store.remove_drafts()
    assert list(tmp_path.iterdir()) == []


def test_a_worker_process_loads_numpy_only_after_it_has_set_its_threads():
    check = "import sys, campaign.execution.worker; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_budget_reaches_the_plan_whole_and_the_steps_in_shares(project, monkeypatch):
    seen = []

    def count(work, corpora, pause):
        seen.append(work.memory)

    def model(system, task):
        seen.append(task.memory)
        return {"table": Step("count", count, {"corpora": [], "pause": 0})}

    monkeypatch.setattr("tests.campaign.toy.Toy.model", model)
    Run(Request("campaign.toml", jobs=2, memory=10)).execute()
    assert set(seen) == {10 * 10**9, 4 * 10**9}


@pytest.mark.parametrize("budget", ["0", "-1", "nan", "24000000000"])
def test_a_budget_that_cannot_be_gigabytes_is_refused(project, budget):
    assert "--memory is in gigabytes" in project.run(f"--memory={budget}", status=1).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no time of change")
def test_stored_files_are_hashed_once_and_once_more_if_moved(project, monkeypatch, tmp_path):
    def hashed_steps(action):
        hashing.reset_mock()
        action()
        return [call for call in hashing.call_args_list if "steps" in call.args[0].parts]

    def load():
        load_system("moved", "ce-news", "good")

    hashing = Mock(wraps=digests.digest_of_file)
    monkeypatch.setattr(digests, "digest_of_file", hashing)
    monkeypatch.setattr(digests, "LARGE", 0)
    monkeypatch.setattr(digests, "SETTLED_SECONDS", 0)
    monkeypatch.setattr(digests, "cache_folder", lambda _: tmp_path)
    project.run()
    project.run("--set", "systems.good.tuning.seed=2")
    assert not hashed_steps(project.run)
    project.out.rename("moved")
    assert hashed_steps(load)
    assert not hashed_steps(load)
