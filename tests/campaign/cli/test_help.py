"""Help, the version and shell completion."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from campaign.cli import app

ROOT = Path(__file__).parents[3]


def commands(command, words=()):
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


COMMANDS = dict(commands(get_command(app)))


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, prog_name="campaign", **options)


def examples(words):
    """The arguments of each example in a command's help, without redirections."""
    text = run(*words, "--help").stdout.replace("\\\n", " ")
    block = re.search(r"Examples?:\n(.+\n)+", text)[0]
    lines = re.findall(r"^ +campaign ([^<>|\n]*)", block, re.MULTILINE)
    return [tuple(shlex.split(line)) for line in lines]


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_help_has_an_example_that_parses(words):
    assert any(example[: len(words)] == words for example in examples(words))
    for example in examples(words):
        name = max((name for name in COMMANDS if example[: len(name)] == name), key=len)
        COMMANDS[name].make_context(" ".join(name), list(example[len(name) :]))


def test_the_version_is_that_of_the_changelog():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run("--version").stdout == f"campaign {version}\n"
    assert f"## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sc", "score"), ("score --prot", "--protocol"), ("score --protocol w", "wmt")],
)
def test_completion(typed, offered):
    request = {
        "_CAMPAIGN_COMPLETE": "complete_bash",
        "COMP_WORDS": f"campaign {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert run(env=request).stdout.split() == [offered]
