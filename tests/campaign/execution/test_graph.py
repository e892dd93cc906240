import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.execution.digests import Digests
from campaign.execution.graph import Graph
from campaign.execution.pool import ThisMachine
from campaign.execution.scheduler import Capacity, Scheduler
from campaign.execution.store import Store
from systems.kind import Text
from systems.step import InputFile, Step

JSON = st.recursive(
    st.none() | st.integers(2, 3) | st.sampled_from(["", "a", "0"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["a", "b", "a.b", "0", ""]), inner, max_size=2)
    ),
    max_leaves=4,
)


def write(work, value):
    (work.folder / "value").write_text(str(value))


def name(value, label="step", version=1):
    graph = Graph(Digests())
    return graph.give_name(graph.add(Step(label, write, {"value": value}, version), "task"))


def run(step, folder):
    graph = Graph(Digests())
    node = graph.add(step, "task")
    with ThreadPoolExecutor(2) as pool:
        workers = ThisMachine(pool, Capacity(2, 1, 2**30))
        Scheduler(graph, Store(folder), workers, Mock()).run(graph.nodes)
    return node


@given(st.lists(JSON, max_size=12, unique_by=repr))
def test_different_arguments_give_different_names(values):
    assert len(set(map(name, values))) == len(values)


def test_a_list_is_not_taken_for_a_table():
    assert name([{"a": 1}]) != name({"0": {"a": 1}})


def test_a_name_depends_on_the_version_and_not_on_the_label():
    assert name(1) == name(1, label="other") != name(1, version=2)
    assert name(Text("dev", ("a",))) != name(Text("dev", ("b",)))


def test_a_file_counts_by_contents_and_encoding(tmp_path):
    for file, text in zip("abc", "xxy", strict=True):
        (tmp_path / file).write_text(text)
    a, b, c = (name(InputFile(tmp_path / file)) for file in "abc")
    assert a == b != c
    assert a != name(InputFile(tmp_path / "a", "gb18030"))


def test_what_cannot_be_hashed_is_refused():
    with pytest.raises(TypeError, match="cannot depend on"):
        name(Path("somewhere"))


def copy(work, inner):
    write(work, (inner[0]["step"] / "value").read_text())


def test_a_step_that_comes_out_differently_has_its_successor_redone(tmp_path):
    draws = iter("12")

    def draw(work):
        write(work, next(draws))

    step = Step("copy", copy, {"inner": [{"step": Step("draw", draw, {})}]})
    [first] = run(step, tmp_path).needs
    (tmp_path / first.name / "value").unlink()
    assert (tmp_path / run(step, tmp_path).name / "value").read_text() == "2"


def test_a_step_that_copies_another_holds_only_its_files(tmp_path):
    def gather(work, part):
        shutil.copytree(part, work.folder / "part")

    node = run(Step("gather", gather, {"part": Step("write", write, {"value": 1})}), tmp_path)
    assert list(node.record.files) == ["part/value"]


def test_a_step_whose_input_changes_under_it_is_not_stored(tmp_path):
    def meddle(work, file):
        file.path.write_text("changed")

    (tmp_path / "input").write_text("as hashed")
    node = run(Step("read", meddle, {"file": InputFile(tmp_path / "input")}), tmp_path / "steps")
    assert "the file changed during the run" in node.error
    assert list((tmp_path / "steps").iterdir()) == []
