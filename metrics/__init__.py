"""Scores for translations, equal to those of the official scorers.

>>> from metrics import Protocol, Scorer
>>> scorer = Scorer([["the cat sat down", "a cat sat down"]], Protocol(language="en"), ["BLEU2"])
>>> scorer.score(["the cat sat down"])["BLEU2"].score
1.0

Names are imported when first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from metrics.errors import MetricError

if TYPE_CHECKING:
    from metrics.metric import Metric, Result
    from metrics.protocols import Protocol
    from metrics.scorer import Scorer, Scores, score

__all__ = ["Metric", "MetricError", "Protocol", "Result", "Scorer", "Scores", "score"]

_MODULES = {
    "Metric": "metric",
    "Result": "metric",
    "Protocol": "protocols",
    "Scorer": "scorer",
    "Scores": "scorer",
    "score": "scorer",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'metrics' has no attribute {name!r}")
    return getattr(import_module(f"metrics.{_MODULES[name]}"), name)
