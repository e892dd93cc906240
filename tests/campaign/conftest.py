import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from campaign.cli import main

HEAD = """
year = 2013
site = "lab"
data = "data"
metrics = ["BLEU2", "NIST5"]

[tasks.ce-news]
source = "zh"
target = "en"

[systems.good]
kind = "toy"

[systems.worse]
extends = "good"
tuning.noise = 0.5
"""


@pytest.fixture
def toy_kind(tmp_path, monkeypatch):
    """Installs a package whose entry point adds the kind `toy`, for this process and children."""
    package = tmp_path / "site" / "toy-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[campaign.systems]\ntoy = tests.campaign.toy:Toy\n")
    monkeypatch.syspath_prepend(package.parent)
    root = Path(__file__).parents[2]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (package.parent, root))))


class Project:
    """A folder with a campaign file and data, and the ways in which a user runs it."""

    def __init__(self, folder, capsys, monkeypatch):
        self.folder, self.out = folder, folder / "runs" / "campaign"
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.define()

    def define(self, more=""):
        (self.folder / "campaign.toml").write_text(HEAD + more, encoding="utf-8")

    def command(self, *arguments, status=0):
        """Runs in this process, with threads for workers. Returns what was printed."""
        self._monkeypatch.setattr(sys, "argv", ["campaign", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = self._capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed

    def run(self, *options, status=0):
        return self.command("run", "campaign.toml", *options, status=status)

    def steps_run(self, *options):
        lines = self.run(*options).err.splitlines()
        return sorted(line.split(": ")[1].split(" (")[0] for line in lines if line.startswith("["))

    def start(self, *arguments, **options):
        """Starts the command in a process of its own."""
        program = [sys.executable, "-c", "from campaign.cli import main; main()"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*program, *arguments], encoding="utf-8", **pipes, **options)

    @property
    def results(self):
        return json.loads((self.out / "results.json").read_bytes())

    def files(self, part, out=None):
        folder = (out or self.out) / part
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {
            path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace")
            for path in paths
        }

    def step(self, title):
        name = next(step["name"] for step in self.results["steps"] if step["title"].endswith(title))
        return self.out / "steps" / name


@pytest.fixture
def project(tmp_path, toy_data, toy_kind, capsys, monkeypatch):
    folder = tmp_path / "project"
    shutil.copytree(toy_data, folder / "data")
    monkeypatch.chdir(folder)
    monkeypatch.setattr("campaign.running.run.LocalPool", ThreadPoolExecutor)
    return Project(folder, capsys, monkeypatch)
