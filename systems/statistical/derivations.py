"""Spelling out how a translation was made, for the report."""

from typing import Any

from systems.arrays import Record
from systems.rules.features import RULE_FEATURES
from systems.search.hypergraph import NONE
from systems.search.translations import Translations
from systems.statistical.model import Job

_UNKNOWN = RULE_FEATURES.index("unknown")


def describe_derivation(job: Job, translations: Translations, index: int) -> dict[str, Any]:
    """The source's tokens, those that no rule knew, the score, and the rules but for glue."""
    grammar, sentence = job.decoder.grammar, translations.sentence[index]
    tokens = job.sources[sentence].tokens
    rules, unknown = [], []
    for rule, number, depth in translations.rules_of(index).tolist():
        if number != NONE:
            match = grammar.matches[number]
            start = int(match["start"] - grammar.starts[sentence])
            span = [start, start + int(match["length"])]
            source, target = source_side(tokens[slice(*span)], match), target_side(job, rule)
            rules.append({"span": span, "source": source, "target": target, "depth": depth})
            unknown += [start] if grammar.rules.features[rule, _UNKNOWN] else []
    score = round(float(translations.scores[index]), 4)
    return {"source": tokens, "unknown": sorted(unknown), "score": score, "rules": rules}


def source_side(covered: list[str], match: Record) -> str:
    symbols = list(covered)
    for number in (2, 1):
        if size := int(match[f"size{number}"]):
            start = int(match[f"gap{number}"])
            symbols[start : start + size] = [f"[{number}]"]
    return " ".join(symbols)


def target_side(job: Job, rule: int) -> str:
    rules = job.decoder.grammar.rules
    words = rules.words[rules.offsets[rule] : rules.offsets[rule + 1]].tolist()
    return " ".join([f"[{-word}]" if word < 0 else job.vocabulary[word] for word in words])
