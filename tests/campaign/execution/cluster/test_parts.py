import pickle

import numpy as np
import pytest

from campaign.execution.cluster.packing import LARGE, pack
from campaign.execution.cluster.setting import Setting
from campaign.execution.errors import ClusterError
from systems.arrays import load_array
from systems.search.stacks import search_stacks


def test_large_arrays_travel_as_files_and_stored_ones_are_not_copied(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    np.save(tmp_path / "model.npy", np.arange(LARGE))
    model = load_array(tmp_path / "model.npy")
    arrays = [model, model[1:], model[::-1], model.view(np.int32), -model, model[:3]]
    packed = pack(arrays, scratch)
    assert len(packed) < 2000
    assert len(list(scratch.iterdir())) == 4
    assert all(map(np.array_equal, pickle.loads(packed), arrays))


def test_a_kernel_travels_by_name(tmp_path):
    packed = pack(search_stacks, tmp_path)
    assert len(packed) < 200
    assert pickle.loads(packed) is search_stacks


def test_a_worker_must_see_the_run_folder_and_the_same_inputs(tmp_path):
    corpus = tmp_path / "corpus"
    corpus.write_text("as the run saw it")
    setting = Setting.here("run", tmp_path, [corpus])
    setting.adopt()
    corpus.write_text("another")
    with pytest.raises(ClusterError, match=r"corpus: a worker on .* lacks this file"):
        setting.adopt()
    with pytest.raises(ClusterError, match=r"steps: a worker on .* cannot write this folder"):
        Setting.here("run", tmp_path / "steps" / "draft", []).adopt()
