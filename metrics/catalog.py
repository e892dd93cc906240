"""The metrics by name. To add one, subclass `Metric` and give it a line in `_METRICS`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from metrics.bleu import Bleu
from metrics.chrf import ChrF
from metrics.error_rates import PositionIndependentErrorRate, WordErrorRate
from metrics.errors import MetricError
from metrics.gtm import Gtm
from metrics.ict import Ict
from metrics.meteor import Meteor
from metrics.metric import Metric
from metrics.nist import Nist
from metrics.ter import Ter

if TYPE_CHECKING:
    from metrics.protocols import Protocol

# A final `n` stands for an order from 1 to 9, which is 0 here if the user gave none.
_METRICS: dict[str, Callable[["Protocol", int], Metric]] = {
    "BLEUn": lambda protocol, order: _bleu(protocol, order, strict=False),
    "BLEUn-SBP": lambda protocol, order: _bleu(protocol, order, strict=True),
    "NISTn": lambda protocol, order: Nist(order or 5, mteval=protocol.name == "nist"),
    "GTM": lambda *_: Gtm(),
    "mWER": lambda *_: WordErrorRate(),
    "mPER": lambda *_: PositionIndependentErrorRate(),
    "ICT": lambda *_: Ict(),
    "METEOR": lambda protocol, _: _meteor(protocol),
    "TER": lambda *_: Ter(),
    "chrF": lambda *_: ChrF(),
}


def find_metric(name: str, protocol: "Protocol") -> Metric:
    for pattern, make in _METRICS.items():
        expression = re.sub(r"(?<=[A-Z])n\b", "([1-9]?)", pattern)
        if found := re.fullmatch(expression, name.replace("_", "-"), re.IGNORECASE):
            return make(protocol, int("".join(found.groups()) or 0))
    raise MetricError(f"there is no metric {name!r}; choose {', '.join(_METRICS)}, with n up to 9")


def _bleu(protocol: "Protocol", order: int, strict: bool) -> Bleu:
    return Bleu(order or protocol.bleu_order, strict, protocol.bleu_dialect)


def _meteor(protocol: "Protocol") -> Meteor:
    """Ties follow the runs of Meteor that each setting is checked against."""
    as_text = protocol.english and protocol.tokenizer(Meteor.tokens).cased
    ties: Literal["text", "sgml"] = "text" if as_text else "sgml"
    return Meteor(protocol.english, protocol.synonyms, protocol.paraphrases, ties)
