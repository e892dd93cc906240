"""The computer on which steps run."""

import os
import platform

import psutil


def cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory() -> int:
    return psutil.virtual_memory().total


def describe_machine() -> str:
    system = f"{platform.system()} on {platform.machine()}"
    return f"{system}, {cores()} cores, {memory() / 2**30:.0f} GB of memory"
