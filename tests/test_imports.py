"""Imports run only downwards, and only the top package talks to the user."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FORBIDDEN = {
    "systems": {"campaign", "rich", "typer"},
    "metrics": {"campaign", "systems", "sgm", "rich", "typer"},
    "sgm": {"campaign", "systems", "metrics", "rich", "typer"},
}


def imported_packages(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_only_downwards(package):
    modules = list((ROOT / package).rglob("*.py"))
    upward = {
        (path.relative_to(ROOT).as_posix(), name)
        for path in modules
        for name in imported_packages(path.read_bytes())
        if name in FORBIDDEN[package]
    }
    assert modules
    assert not upward


def test_late_imports_are_seen():
    source = "import a.b, c\ndef late():\n    from campaign.cli import main"
    assert set(imported_packages(source)) == {"a", "c", "campaign"}
