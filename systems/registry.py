"""The kinds of system: each module of `systems.external`, and the entry points of any package."""

from importlib.metadata import EntryPoint, entry_points
from pkgutil import iter_modules
from types import ModuleType

from sgm.errors import InputError
from systems import external
from systems.kind import System

GROUP = "campaign.systems"


def kinds() -> list[str]:
    return sorted(_homes())


def kind_of(system: System) -> str:
    """The name under which a system's class is registered."""
    kind = type(system)
    likely = (
        name
        for name, home in _homes().items()
        if home.module == kind.__module__ or (home.attr or "").endswith(kind.__name__)
    )
    return next(name for name in likely if find_kind(name) is kind)


def find_kind(name: str) -> type[System]:
    """The class of a kind. Only that kind's module is imported."""
    homes = _homes()
    if name not in homes:
        raise InputError(f"there is no kind {name!r}; the installed kinds are {', '.join(kinds())}")
    try:
        loaded = homes[name].load()
    except (ImportError, AttributeError) as error:
        raise InputError(f"the kind {name!r} cannot be loaded: {error}") from error
    offered = _classes_of(loaded) if isinstance(loaded, ModuleType) else [loaded]
    found = [each for each in offered if isinstance(each, type) and issubclass(each, System)]
    if len(found) != 1:
        cure = f"make {homes[name].value} give exactly one"
        raise InputError(f"the kind {name!r} must be a subclass of systems.kind.System; {cure}")
    return found[0]


def _homes() -> dict[str, EntryPoint]:
    modules = (found.name for found in iter_modules(external.__path__))
    own = (EntryPoint(name, f"{external.__name__}.{name}", GROUP) for name in modules)
    return {home.name: home for home in (*own, *entry_points(group=GROUP))}


def _classes_of(module: ModuleType) -> list[type]:
    """Those that it defines, and does not just import."""
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [each for each in classes if each.__module__ == module.__name__]
