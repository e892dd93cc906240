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


def calls(text):
    """The arguments of each `campaign` command in a text, without redirections or comments."""
    lines = re.findall(r"^[ $]*campaign ([^<>|&\n]*)", text.replace("\\\n", " "), re.MULTILINE)
    return [tuple(shlex.split(line, comments=True)) for line in lines]


def parse(call):
    name = max((name for name in COMMANDS if call[: len(name)] == name), key=len)
    assert name or call[0].startswith("-"), call
    if name:
        COMMANDS[name].make_context(" ".join(name), list(call[len(name) :]))


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_help_has_an_example_that_parses(words):
    examples = calls(re.search(r"Examples?:\n(.+\n)+", run(*words, "--help").stdout)[0])
    assert any(example[: len(words)] == words for example in examples)
    for example in examples:
        parse(example)


def test_the_commands_in_the_manual_parse():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    blocks = [block for page in pages for block in page.read_text("utf-8").split("```")[1::2]]
    documented = calls("\n".join(blocks))
    assert len(documented) > len(COMMANDS)
    for call in documented:
        parse(call)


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
