import mmap
import sys

import psutil
import pytest

from campaign.execution import machine
from campaign.execution.meter import Meter


@pytest.mark.parametrize(
    ("membership", "limits", "expected"),
    [
        ("0::/job/step", {"job/memory.max": 3000, "job/step/memory.max": "max"}, 3000),
        ("0::/", {"memory.max": 2000}, 2000),
        ("5:cpu:/\n4:memory:/docker/a:b\n0::/", {"memory/memory.limit_in_bytes": 1000}, 1000),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, None),
        (None, {}, None),
    ],
)
def test_memory_is_the_least_limit_over_us(tmp_path, monkeypatch, membership, limits, expected):
    for name, content in (limits | ({"cgroup": membership} if membership else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(machine, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    assert machine.memory() == (expected or psutil.virtual_memory().total)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells mapped pages apart")
def test_peak_memory_counts_own_pages_but_not_mapped_ones(tmp_path):
    def peak():
        with Meter(tmp_path / "status") as meter:
            pass
        return meter.cost.peak_memory

    size, before = 2**26, peak()
    (tmp_path / "model").write_bytes(b"x" * size)
    with (tmp_path / "model").open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    assert mapped.find(b"y") == -1
    assert peak() - before < size / 2
    copy = mapped[:]
    assert peak() - before > len(copy) / 2
