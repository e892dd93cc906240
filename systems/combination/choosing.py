"""The steps of a combined system: weighing its members on the dev set, and choosing."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from metrics import Protocol
from metrics.references import References
from metrics.sentences import Sentences, Vocabulary
from sgm import read_lines
from systems.arrays import Floats
from systems.combination.consensus import Ballot, Proposals
from systems.kind import CANDIDATES, OUTPUT, Candidate, Development, write_output
from systems.step import Settings, Work
from systems.tuning.mert import mert
from systems.tuning.pool import Pool, choose, objective_of

_CHOICE = "choice.json"
_LENGTH_START = -1.5
"""A word must be expected to bring so many matches of its four n-grams."""


class Choice(Settings):
    """All that choosing needs. `members` holds each one's kind and settings."""

    format: Literal[1] = 1
    protocol: str
    language: str
    members: dict[str, tuple[str, dict[str, Any]]]
    weights: list[float]

    @classmethod
    def load(cls, folder: Path) -> "Choice":
        return cls.model_validate_json((folder / _CHOICE).read_bytes())

    def choose(self, proposals: Proposals) -> list[str]:
        ballot = Ballot(proposals, Protocol(self.protocol, self.language).tokenizer())
        best = choose(ballot.segment, ballot.features, np.array(self.weights))
        return [ballot.texts[index] for index in best]


def weigh_members(
    work: Work, outputs: Sequence[Path], members: dict[str, Any], dev: Development, seed: int
) -> None:
    protocol = Protocol(dev.protocol, dev.language)
    metric, ballot = protocol.metric(dev.metric), Ballot(_read(outputs), protocol.tokenizer())
    pool = Pool(ballot.segment, ballot.features, _statistics(protocol, dev, ballot))
    start = np.append(np.full(len(outputs), 1 / len(outputs)), _LENGTH_START)
    weights = mert(pool, objective_of(metric), start, np.random.default_rng(seed)).round(5).tolist()
    choice = Choice(protocol=dev.protocol, language=dev.language, members=members, weights=weights)
    (work.folder / _CHOICE).write_bytes(choice.model_dump_json(indent=1).encode())
    work.facts["weights"] = dict(zip([*members, "word count"], weights, strict=True))
    work.facts["curve"] = [float(metric.score(pool.totals(np.array(w)))) for w in (start, weights)]


def combine_set(work: Work, outputs: Sequence[Path], choice: Path) -> None:
    write_output(work.folder, Choice.load(choice).choose(_read(outputs)))


def _read(outputs: Sequence[Path]) -> Proposals:
    def candidates(folder: Path) -> list[list[Candidate]]:
        if not (folder / CANDIDATES).exists():
            return [[Candidate(text, 1.0)] for text in read_lines(folder / OUTPUT)]
        stored = json.loads((folder / CANDIDATES).read_bytes())
        return [[Candidate(*each) for each in segment] for segment in stored]

    return [candidates(folder) for folder in outputs]


def _statistics(protocol: Protocol, dev: Development, ballot: Ballot) -> Floats:
    metric, vocabulary = protocol.metric(dev.metric), Vocabulary()
    tokenize = protocol.tokenizer(metric.tokens)
    truths = [[vocabulary.encode(tokenize(each)) for each in segment] for segment in dev.references]
    words, offsets = Sentences.of(vocabulary.encode(tokenize(text)) for text in ballot.texts)
    rows = metric.collect(References(truths, vocabulary.tokens), words, offsets, ballot.segment)
    return rows.astype(np.float32)
