"""From the files and options of a command to a scoreboard."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from campaign.compiling import announce_compiling
from campaign.console import tell
from campaign.scoring.entries import Entry, output_files, read_entries
from campaign.scoring.scoreboard import Scoreboard
from campaign.scoring.selection import select
from metrics import MetricError, Protocol, Scorer
from metrics.languages import UNSPACED, language_code, mostly_chinese
from sgm import EvaluationSet, InputError, read_evaluation_set


class Request(NamedTuple):
    """The options that `score` and `compare` share. `-` is standard input."""

    outputs: Sequence[Path]
    references: Sequence[Path]
    source: Path | None
    language: str | None
    protocol: str
    metrics: Sequence[str]
    cased: bool | None
    synonyms: bool | Path
    paraphrases: Path | None
    ids: Path | None
    primary: bool
    encoding: str
    jobs: int | None

    @property
    def test_files(self) -> list[Path]:
        return [*self.references, *filter(None, (self.source, self.ids))]

    @property
    def paths(self) -> list[Path]:
        return [*self.outputs, *self.test_files]


class Outcome(NamedTuple):
    """What was scored, and how. `failed` if one of the `problems` cost a result asked for."""

    test_set: EvaluationSet
    protocol: Protocol
    entries: list[Entry]
    board: Scoreboard
    problems: list[str]
    left_out: list[str]
    """The files that have an output which could not be scored."""
    doubts: list[str]
    """What suggests that an output which was scored is of another test set."""
    failed: bool


def fulfil(request: Request) -> Outcome:
    """Score every output that can be scored, and name the others on standard error."""
    language = language_code(request.language) if request.language else None
    whole = read_evaluation_set(request.references, request.source, request.encoding, language)
    selection = select(whole, request.ids, request.encoding)
    test_set = selection.scored
    files = output_files(request.outputs, request.primary, request.test_files)
    entries, faults = read_entries(files, selection, request.encoding)
    problems = [tell("error", str(fault)) for fault in (faults if entries else faults[:-1])]
    if not entries:
        raise faults[-1]
    doubts = [tell("warning", doubt) for doubt in _of_another_set(entries, test_set)]
    problems += doubts
    if not request.ids and (uncovered := whole.covered.count(False)):
        count = f"{uncovered} of {len(whole.covered)}"
        problems.append(tell("note", f"no reference covers {count} segments; they are left out"))
    language = language or _stated_language(test_set, entries, request.references[0])
    protocol = Protocol(
        request.protocol, language, request.cased, request.synonyms, request.paraphrases
    )
    scorer = Scorer(test_set.references, protocol, request.metrics, request.jobs)
    if (request.synonyms or request.paraphrases) and "METEOR" not in scorer.metrics:
        raise MetricError("synonyms and paraphrases are METEOR's; add --metric METEOR")
    compiles = any(metric.compiled for metric in scorer.metrics.values())
    with announce_compiling() if compiles else nullcontext():
        all_scores = scorer.score_all([entry.texts for entry in entries])
    results = {entry.name: scores for entry, scores in zip(entries, all_scores, strict=True)}
    refusals = [
        tell("error" if request.metrics else "warning", f"{name}: {reason}")
        for name, scores in results.items()
        for reason in scores.refused.values()
    ]
    board = Scoreboard(scorer.metrics, scorer.signatures, results)
    failed = bool(faults or (refusals and request.metrics))
    left_out = list(dict.fromkeys(str(fault.path) for fault in faults))
    problems += refusals
    return Outcome(test_set, protocol, entries, board, problems, left_out, doubts, failed)


def _of_another_set(entries: list[Entry], test_set: EvaluationSet) -> Iterator[str]:
    """Ids that count from 1 match those of any set of the same size."""
    for _, _, output in entries:
        for what, found, expected in (
            ("setid", output.setid, test_set.frame.setid),
            ("target language", output.target_language, test_set.target_language),
        ):
            if found and expected and found != expected:
                yield f"{output.path}: its {what} is {found!r}, but the test set's is {expected!r}"


def _stated_language(test_set: EvaluationSet, entries: list[Entry], reference: Path) -> str:
    """The target language by the files, or else English, provided that the text is not Chinese."""
    claims = (test_set.target_language, *(entry.output.target_language for entry in entries))
    stated = next(filter(None, claims), None)
    references = (text for texts in test_set.references for text in texts)
    if stated not in UNSPACED and mostly_chinese(references):
        claim = f"the files say {stated!r}" if stated else "no language is given"
        message = f"the text is mostly Chinese, but {claim}; add --lang zh (or ja for Japanese)"
        raise InputError(message, reference)
    return stated or "en"
