"""A real Dask scheduler and its workers, each a process, on loopback."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)
    return found


class Dask:
    until = staticmethod(until)

    def __init__(self, folder):
        from distributed import Client

        self.folder, self._processes, self.workers = folder, [], {}
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_bytes().endswith(b"}"))
        self.address = json.loads(file.read_bytes())["address"]
        self.client = Client(self.address, set_as_default=False)

    def scale(self, number):
        """Have so many workers, of one thread each."""
        for pid in list(self.workers)[number:]:
            self.kill(pid)
        while len(self.workers) < number:
            worker = self._start("worker", self.address, "--nthreads", "1", "--no-nanny")
            self.workers[worker.pid] = worker
        until(lambda: len(self.client.nthreads()) == number)

    def kill(self, pid):
        self.workers[pid].kill()
        self.workers.pop(pid).wait()

    def close(self):
        self.client.close()
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, role, *options):
        program = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *LOOPBACK]
        root = Path(__file__).parents[4]
        variables = {"PYTHONPATH": str(root), "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        with (self.folder / "log").open("ab") as log:
            self._processes.append(
                subprocess.Popen(program, cwd=self.folder, env=os.environ | variables, stderr=log)
            )
        return self._processes[-1]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    pytest.importorskip("distributed")
    dask = Dask(tmp_path_factory.mktemp("dask"))
    yield dask
    dask.close()


@pytest.fixture
def dask(scheduler):
    scheduler.scale(2)
    return scheduler
