"""Meteor's paraphrase matcher."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from metrics.catalog.meteor.candidates import Candidates
from metrics.catalog.meteor.parameters import PARAPHRASE
from metrics.errors import MetricError
from metrics.references import Batch, References

_LONGEST_PHRASE = 7
_CURE = "give paraphrase-en.gz from the data folder of Meteor 1.5"

Spans = dict[str, list[tuple[int, int]]]
"""The start and length of each occurrence of each phrase in a sentence."""
Table = dict[str, dict[str, int]]
"""The paraphrases of each phrase, with their entries' numbers."""


def match_paraphrases(batch: Batch, path: Path) -> Candidates:
    """Paraphrases of the reference's phrases in the hypothesis, and then the other way round."""
    table = batch.references.once(_read_table, path)
    pairs, vocabulary = batch.pairs, batch.references.vocabulary
    rows = []
    for pair in range(len(pairs.hypothesis)):
        hypothesis = pairs.hypotheses.spell(pair, vocabulary)
        reference = pairs.references.spell(pair, vocabulary)
        if hypothesis == reference:
            continue
        offered = _spans(hypothesis, int(pairs.hypotheses.offsets[pair]))
        wanted = _spans(reference, int(pairs.references.offsets[pair]))
        rows += [
            (pair, PARAPHRASE, *other, *own) for own, _, other in _find(table, wanted, offered)
        ]
        rows += [
            (pair, PARAPHRASE, *own, *other) for own, _, other in _find(table, offered, wanted)
        ]
    return Candidates(*np.array(rows, np.int64).reshape(-1, len(Candidates._fields)).T)


def _find(
    table: Table, own: Spans, other: Spans
) -> list[tuple[tuple[int, int], int, tuple[int, int]]]:
    """Each span of one side, an entry for it, and a span of its paraphrase, in that order."""
    return sorted(
        (span, table[phrase][paraphrase], other_span)
        for phrase in own.keys() & table.keys()
        for paraphrase in table[phrase].keys() & other.keys()
        for span in own[phrase]
        for other_span in other[paraphrase]
    )


def _spans(tokens: list[str], offset: int = 0) -> Spans:
    spans = defaultdict(list)
    for start in range(len(tokens)):
        for length in range(1, min(_LONGEST_PHRASE, len(tokens) - start) + 1):
            spans[" ".join(tokens[start : start + length])].append((offset + start, length))
    return spans


def _read_table(references: References, path: Path) -> Table:
    """The entries that have a phrase of the references on either side."""
    known: set[str] = set()
    for sentence in range(len(references.lengths)):
        known.update(_spans(references.sentences.spell(sentence, references.vocabulary)))
    table: Table = defaultdict(dict)
    try:
        for number, (phrase, paraphrase) in enumerate(_entries(path)):
            if phrase in known or paraphrase in known:
                table[phrase][paraphrase] = number
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise MetricError(f"{path}: not a whole paraphrase table ({error}); {_CURE}") from error
    return table


def _entries(path: Path) -> Iterator[tuple[str, str]]:
    """An entry is three lines: a probability, a phrase and its paraphrase."""
    probability = None
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for probability, phrase, paraphrase in zip(lines, lines, lines, strict=True):
            float(probability)
            yield phrase.strip(), paraphrase.strip()
    if probability is None:
        raise ValueError("it is empty")
