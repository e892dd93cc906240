"""The size of a system's data, from the facts that its steps report."""

from typing import Any


def describe_sizes(facts: dict[str, Any]) -> str:
    return ""
