"""The built wheel, used from a folder and a locale that are not kind to it."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
PACKAGES = ("campaign", "metrics", "sgm", "systems")
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
COMMAND = ("-c", "from campaign.cli import main; main()")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel's contents."""
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def python(installed, tmp_path):
    """Runs Python on the wheel, in a folder with modules that have the names of our packages."""
    for name in PACKAGES[1:]:
        (tmp_path / f"{name}.py").write_text("OWNER = 'the user'")
    (tmp_path / "参考.txt").write_bytes("今天天气不好\n".encode())
    (tmp_path / "甲队.txt").write_bytes("今天天气很好\n".encode())

    def run(*arguments, status=0, **variables):
        environment = os.environ | {"PYTHONPATH": str(installed)} | variables
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True
        )
        assert done.returncode == status, done.stderr
        return (done.stderr if status else done.stdout).decode()

    return run


def files(folder, packages):
    paths = (path for package in packages for path in (folder / package).rglob("*"))
    return {p.relative_to(folder) for p in paths if p.is_file() and "__pycache__" not in p.parts}


def test_the_wheel_holds_the_packages_whole_and_nothing_else(installed):
    assert files(installed, PACKAGES) == files(ROOT, PACKAGES)
    assert {path.name for path in installed.iterdir() if not path.suffix} == set(PACKAGES)
    assert all((installed / package / "py.typed").is_file() for package in PACKAGES)


@pytest.mark.parametrize("start", [COMMAND, ("-m", "campaign")], ids=["command", "module"])
@pytest.mark.parametrize("locale", [ASCII, {"PYTHONIOENCODING": "cp1252"}], ids=["C", "Windows"])
def test_chinese_names_are_scored_beside_a_metrics_py(python, start, locale):
    options = ["-r", "参考.txt", "甲队.txt", "--lang", "zh", "-m", "mWER", "--format", "csv"]
    assert f"\n甲队,{1 / 6}," in python(*start, "score", *options, **locale)


def test_a_script_and_its_workers_get_our_packages(python, installed):
    script = (
        "import campaign, json, os, sgm\n"
        "from campaign.execution.pool import LocalPool\n"
        "with LocalPool(1) as pool:\n"
        "    code = pool.submit(sgm.language_code, 'Chinese').result()\n"
        "print(json.dumps([sgm.__file__, code]))"
    )
    assert json.loads(python("-c", script)) == [str(installed / "sgm" / "__init__.py"), "zh"]


def test_a_script_that_has_imported_its_own_metrics_is_told_what_to_rename(python):
    error = python("-c", "import metrics, campaign", status=1)
    assert "needs the name 'metrics' for itself; rename" in error
