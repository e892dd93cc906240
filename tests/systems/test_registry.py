"""A kind of system is one class in one module."""

import re
import sys
from importlib import invalidate_caches
from pathlib import Path

import pytest

from sgm import InputError, read_lines
from systems import external
from systems.kind import OUTPUT, Task, Text
from systems.registry import find_kind, kind_of, kinds
from systems.step import Work

ARCHITECTURE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
RECIPE = re.search(r"```python\n(from systems\.kind .*?)```", ARCHITECTURE, re.DOTALL)[1]


@pytest.fixture
def add_module(tmp_path, monkeypatch):
    """Has the effect of saving systems/external/added.py."""

    def add(source):
        (tmp_path / "added.py").write_text(source, "utf-8")
        monkeypatch.setattr(external, "__path__", [*external.__path__, str(tmp_path)])
        invalidate_caches()

    yield add
    sys.modules.pop("systems.external.added", None)


def test_the_recipe_gives_a_kind(add_module, tmp_path):
    add_module(RECIPE)
    system = find_kind("added")(mark="?")
    assert "added" in kinds() and kind_of(system) == "added"
    step = system.output(Task("de", "de", "en", "wmt", "BLEU4"), Text("test", ("hallo",)))
    step.function(Work(tmp_path), **step.arguments)
    assert list(read_lines(tmp_path / OUTPUT)) == system.load({}, 1)(["hallo"]) == ["HALLO?"]


@pytest.mark.parametrize(
    "source",
    ["from systems.kind import System", f"{RECIPE}\nclass Louder(Shout): ..."],
    ids=["none", "two"],
)
def test_a_module_must_define_one_system(add_module, source):
    add_module(source)
    with pytest.raises(InputError, match=r"make systems\.external\.added give exactly one"):
        find_kind("added")


@pytest.mark.parametrize("name", ["phrase", "hiero", "combined", "command", "file"])
def test_a_built_in_kind_knows_its_name(name):
    assert kind_of(find_kind(name).model_construct()) == name
