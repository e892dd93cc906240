"""The kinds of system. Any package adds one through an entry point, as the built-in ones do."""

from importlib.metadata import entry_points

from sgm.errors import InputError
from systems.kind import System

GROUP = "campaign.systems"


def kinds() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def kind_of(system: System) -> str:
    """The name under which a system's class is registered."""
    name = type(system).__name__
    named = (each for each in entry_points(group=GROUP) if each.attr.rpartition(".")[2] == name)
    return next(each.name for each in named if each.load() is type(system))


def find_kind(name: str) -> type[System]:
    """The class of a kind. Only that kind's module is imported."""
    found = entry_points(group=GROUP)
    if name not in found.names:
        raise InputError(f"there is no kind {name!r}; the installed kinds are {', '.join(kinds())}")
    try:
        kind = found[name].load()
    except (ImportError, AttributeError) as error:
        raise InputError(f"the kind {name!r} cannot be loaded: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, System)):
        raise InputError(f"the kind {name!r} must be a subclass of systems.kind.System")
    return kind
