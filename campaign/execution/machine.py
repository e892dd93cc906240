"""The computer on which steps run."""

import os
import platform
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

_MEMBERSHIPS, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""By controller. Version 2 of Linux's control groups names none."""


def cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory() -> int:
    """The bytes that this process may use: the machine's, or its container's or batch job's."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()])


def describe_machine() -> str:
    system = f"{platform.system()} on {platform.machine()}"
    return f"{system}, {cores()} cores, {memory() / 2**30:.0f} GB of memory"


def _cgroup_limits() -> Iterator[int]:
    """Those of this process's group and of all groups above it."""
    for line in _MEMBERSHIPS.read_bytes().splitlines() if _MEMBERSHIPS.exists() else ():
        _, controller, path = os.fsdecode(line).split(":", 2)
        if controller in _LIMIT_FILES:
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                file = _CGROUPS / controller / group / _LIMIT_FILES[controller]
                with suppress(OSError, ValueError):  # No such file, or "max".
                    yield int(file.read_bytes())
