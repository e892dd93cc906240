"""`campaign extract`, `submit` and `check`."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from campaign.cli import app

OUTPUT = '3 < 5 & "So"\nIt\'s 雪.\n'
ENTRY = ["--site", "lab", "--sysid", "toy", "--description", "A model-written description. " * 3]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("src.txt").write_bytes("三小于五\n下雪了\n".encode())
    Path("hyp.txt").write_bytes(OUTPUT.encode())


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, **options)


def submit(*arguments, **options):
    return run("submit", "-s", "src.txt", *ENTRY, *arguments, **options)


@pytest.mark.parametrize("dialect", ["cwmt", "nist", "wmt"])
def test_round_trip(dialect):
    assert submit("hyp.txt", "--dialect", dialect, "-o", "sub").exit_code == 0
    assert run("check", "-s", "src.txt", "sub").exit_code == 0
    assert run("extract", "sub", "--name", "toy").stdout_bytes == OUTPUT.encode()


def test_pipes_carry_only_results():
    result = submit("-", "--lang", "en", input=OUTPUT.encode())
    assert "warning" in result.stderr and "warning" not in result.stdout
    assert run("extract", "-", input=result.stdout_bytes).stdout_bytes == OUTPUT.encode()


def test_naming_rule():
    submit("hyp.txt", "--task", "ce", "--year", "2013", "--contrast", "2", "-o", "out")
    assert [path.name for path in Path("out").iterdir()] == ["ce-2013-lab-contrast-c.xml"]
    assert submit("hyp.txt", "--task", "ce").exit_code == 2


def test_nothing_is_lost_when_submit_refuses():
    assert "is also an input" in str(submit("hyp.txt", "-o", "hyp.txt").exception)
    assert "1 line" in str(submit("-", "-o", "hyp.txt", input="One\n").exception)
    assert Path("hyp.txt").read_bytes() == OUTPUT.encode()


def test_check_goes_on_after_a_broken_file():
    submit("hyp.txt", "-o", "good.xml")
    Path("bad.xml").write_bytes(Path("good.xml").read_bytes().replace(b"&amp;", b"&"))
    result = run("check", "-s", "src.txt", "absent.xml", "bad.xml", "good.xml")
    assert result.exit_code == 1
    assert "absent.xml: fault: cannot be read" in result.stdout
    assert "bad.xml:8: fault: wrong escaping" in result.stdout
    assert "good.xml: ok" in result.stdout


def test_check_takes_a_folder_and_sums_up():
    submit("hyp.txt", "-o", "in/good.xml")
    whole = Path("in/good.xml").read_bytes()
    Path("in/cut.xml").write_bytes(whole[: whole.index(b"So")])
    result = run("check", "-s", "src.txt", "in")
    assert result.exit_code == 1
    assert result.stderr == f"Faults in 1 of 2 files: {Path('in/cut.xml')}\n"
    assert "truncated" in result.stdout and "on one line" not in result.stdout
