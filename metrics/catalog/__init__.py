"""The metrics by name. Every `Metric` that a module of this package defines is found here.

The first look-up imports all these modules, so each imports its kernels only when it needs them.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, NamedTuple

from metrics.errors import MetricError
from metrics.metric import Metric

if TYPE_CHECKING:
    from metrics.protocols import Protocol

_HIGHEST_ORDER = 9


class _Spelling(NamedTuple):
    metric: type[Metric]
    form: str
    order: int | None


def find_metric(name: str, protocol: "Protocol") -> Metric:
    spellings = _spellings()
    if found := spellings.get(_fold(name)):
        return found.metric.under(protocol, found.form, found.order)
    forms = ", ".join(dict.fromkeys(each.form for each in spellings.values()))
    raise MetricError(f"there is no metric {name!r}; choose {forms}, with n up to {_HIGHEST_ORDER}")


@cache
def _spellings() -> dict[str, _Spelling]:
    spellings: dict[str, _Spelling] = {}
    for metric in _classes():
        for name, spelling in _spellings_of(metric):
            if (other := spellings.setdefault(_fold(name), spelling).metric) is not metric:
                modules = f"{other.__module__} and {metric.__module__}"
                raise MetricError(f"{modules} both define a metric {name}; rename one")
    return spellings


def _classes() -> Iterator[type[Metric]]:
    for found in iter_modules(__path__, f"{__name__}."):
        for value in vars(import_module(found.name)).values():
            is_metric = isinstance(value, type) and issubclass(value, Metric)
            if is_metric and value.__module__.startswith(found.name):
                yield value


def _spellings_of(metric: type[Metric]) -> Iterator[tuple[str, _Spelling]]:
    """Nothing for a base class, which gives itself neither `name` nor `forms`."""
    if name := vars(metric).get("name"):
        yield name, _Spelling(metric, name, None)
    for form in vars(metric).get("forms", ()):
        for order in (None, *range(1, _HIGHEST_ORDER + 1)):
            yield form.replace("n", str(order or "")), _Spelling(metric, form, order)


def _fold(name: str) -> str:
    return name.lower().replace("_", "-")
