"""Saying which steps would run, and why."""

from collections import defaultdict

from campaign.execution.graph import Node
from campaign.execution.store import Record, Store


def explain(wanted: list[Node], store: Store) -> list[str]:
    """A line for each step that is not finished. The nodes must have been surveyed."""
    earlier = defaultdict(list)
    for record in store.records():
        earlier[record.function].append(record)
    pending = [node for node in wanted if not node.record]
    lines = [f"{node.title}: {_reason(node, store, earlier[node.function])}" for node in pending]
    return [*lines, f"{len(pending)} of {len(wanted)} steps would run."]


def _reason(node: Node, store: Store, earlier: list[Record]) -> str:
    if node.name is None:
        need = next(need for need in node.needs if not need.record)
        return f"follows {need.step.label!r}"
    if node.name in store.damaged:
        return "its stored files are damaged"
    changes = [_changes(node, record) for record in earlier if record.title == node.title]
    if not changes:
        return "new"
    fewest = min(changes, key=len)
    more = f" and {len(fewest) - 3} more" if len(fewest) > 3 else ""
    return f"changed {', '.join(fewest[:3])}{more}"


def _changes(node: Node, record: Record) -> list[str]:
    now, then = node.ingredients, record.ingredients
    return [node.inputs.get(key, key) for key in now | then if now.get(key) != then.get(key)]
