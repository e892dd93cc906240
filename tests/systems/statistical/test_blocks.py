"""A large corpus makes a system take its segments in small blocks. That changes no result."""

import json
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import psutil
import pytest

from systems.kind import DERIVATIONS, OUTPUT, Text
from systems.statistical.development import DevSet
from systems.statistical.model import Model
from systems.statistical.system import Hiero, Phrase
from systems.statistical.weights import as_vector, feature_names
from systems.step import Work
from tests.systems.statistical.corpora import PAIRS

SEGMENTS = [
    (f"{zh}{number}年，Q{number}", f"{en} In {number}, Q{number}")  # New words, and placeholders.
    for number, (zh, en) in enumerate(PAIRS[400:], start=1990)
]
DEV = Text("dev", tuple(zh for zh, _ in SEGMENTS), tuple((en,) for _, en in SEGMENTS))
TEST = Text("test", DEV.source[::-1])


@pytest.fixture(params=[Phrase, Hiero])
def system(request):
    return request.param(tuning={"rounds": 2}, alignment={"views": ["words"]})


@pytest.fixture
def files(run, tmp_path, monkeypatch):
    """What a step writes when its blocks have so many segments."""
    numbers = count()

    def files(step, size):
        arguments = run(dict(step.arguments))
        monkeypatch.setattr(Model, "block_size", size)
        (folder := tmp_path / str(next(numbers))).mkdir()
        step.function(Work(folder, scratch=folder), **arguments)
        return {path.name: path.read_text("utf-8") for path in folder.iterdir()}

    return files


def test_tuning_finds_the_same_weights(system, task, files):
    step = system.output(replace(task, dev=DEV), DEV)
    parts, whole = files(step, 7), files(step, 1000)
    assert parts[OUTPUT] == whole[OUTPUT]
    found, expected = (json.loads(each["weights.json"]) for each in (parts, whole))
    assert found["search"] == expected["search"]
    # The network's sums are rounded by the batch.
    assert found["rescoring"] == pytest.approx(expected["rescoring"], abs=1e-3)


@pytest.mark.skipif(sys.platform != "linux", reason="needs the paths of nameless files")
def test_the_blocks_of_a_dev_set_wait_in_few_files(system, task, run, tmp_path, monkeypatch):
    def mapped():
        return [each for each in psutil.Process().memory_maps() if str(tmp_path) in each.path]

    arguments = run(dict(system.output(replace(task, dev=DEV), DEV).arguments))
    monkeypatch.setattr(Model, "block_size", 10)
    model, work = Model(arguments["folders"], arguments["settings"]), Work(None, scratch=tmp_path)
    dev_set = DevSet(model, arguments["dev"], work)
    assert len(mapped()) == 2 * len(dev_set.jobs) == 8
    del dev_set
    assert not mapped()


def test_tuning_judges_what_placeholders_stand_for(system, task, run):
    def bleu(reference):
        dev = Text("dev", ("2013年10月5日",), ((reference,),))
        arguments = run(dict(system.output(replace(task, dev=dev, metric="BLEU2"), dev).arguments))
        model = Model(arguments["folders"], arguments["settings"])
        dev_set = DevSet(model, arguments["dev"], Work(None))
        weights = as_vector(arguments["start"], feature_names(model.settings.models))
        found = dev_set.hypotheses([model.search(job, weights, 1) for job in dev_set.jobs])
        return dev_set.judge.score(found.statistics_of(np.arange(1))[0])

    assert bleu("October 5, 2013") == 1 > bleu("October 6, 2013")


def test_the_translations_are_the_same(system, task, files):
    step = system.output(replace(task, dev=DEV), TEST)
    parts, whole = files(step, 7), files(step, 1000)
    assert [parts[OUTPUT], parts[DERIVATIONS]] == [whole[OUTPUT], whole[DERIVATIONS]]


def test_an_export_has_the_same_lists_and_each_rule_once(system, task, files):
    step = system.export(replace(task, dev=DEV), TEST)
    parts, whole = files(step, 7), files(step, 1000)
    assert sorted(parts.pop("rules.txt").splitlines()) == sorted(
        whole.pop("rules.txt").splitlines()
    )
    assert parts == whole
