"""The step that normalises corpora and leaves out what would harm training."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sgm import InputError, read_parallel
from systems.step import InputFile, Work
from systems.text.duplicates import Seen, fingerprint
from systems.text.faults import MAX_CHARACTERS, is_lopsided, noise, size
from systems.text.files import CLEANING, LINES, SOURCE, TARGET, write_json, writing
from systems.text.normalizer import normalize, normalize_tokens
from systems.text.processes import in_processes
from systems.text.settings import CleaningSettings

REASONS = ("empty", "too long", "garbled", "wrong language", "length ratio", "in dev", "duplicate")
_DISTINCTIVE = 60
"""Two texts do not share a sentence of this `size` by chance."""

Row = tuple[str, ...]
"""A pair, or a monolingual line by itself."""


def match_key(line: str) -> str:
    """Normalised lines with the same key count as the same sentence."""
    return line.lower().replace(" ", "")


class Verdict(NamedTuple):
    lines: Row
    fault: str | None
    fingerprint: int = 0


@dataclass(frozen=True)
class Judge:
    """Normalises rows and finds their faults, all but duplication."""

    languages: Sequence[str]
    settings: CleaningSettings
    dev_rows: frozenset[Row]
    dev_sentences: frozenset[str]
    pretokenized: bool = False

    @classmethod
    def of(cls, languages: Sequence[str], settings: CleaningSettings, dev: list[Row]) -> "Judge":
        rows = [tuple(map(normalize, row, languages)) for row in dev]
        long = (line for row in rows for line in row if size(line) >= _DISTINCTIVE)
        keys = (tuple(map(match_key, row)) for row in rows)
        return cls(languages, settings, frozenset(keys), frozenset(map(match_key, long)))

    def __call__(self, rows: list[Row]) -> list[Verdict]:
        verdicts, rewrite = [], normalize_tokens if self.pretokenized else normalize
        for row in rows:
            lines = tuple(map(rewrite, row, self.languages))
            if fault := self._fault(lines):
                verdicts.append(Verdict((), fault))
            else:
                verdicts.append(Verdict(lines, None, fingerprint("\n".join(lines))))
        return verdicts

    def _fault(self, lines: Row) -> str | None:
        if not all(lines):
            return "empty"
        if max(map(len, lines)) > MAX_CHARACTERS:
            return "too long"
        if self.settings.noise and (fault := noise(lines, self.languages)):
            return fault
        if len(lines) == 2 and is_lopsided(lines[0], lines[1], self.settings.max_ratio):
            return "length ratio"
        keys = tuple(map(match_key, lines))
        if keys in self.dev_rows or not self.dev_sentences.isdisjoint(keys):
            return "in dev"
        return None


def clean(
    work: Work,
    corpora: list[Sequence[InputFile]],
    languages: list[str],
    settings: CleaningSettings,
    dev: list[Row],
    pretokenized: bool = False,
) -> None:
    """Write the good rows of `corpora`, which have a file for each language, the target last."""
    judge, seen = replace(Judge.of(languages, settings, dev), pretokenized=pretokenized), Seen()
    faults: Counter[str] = Counter()
    kept, read = array("q"), 0
    with writing(work.folder, [SOURCE, TARGET][-len(languages) :]) as files:
        for verdicts in in_processes(judge, _rows(corpora, work), work.threads):
            good = [number for number, verdict in enumerate(verdicts) if not verdict.fault]
            faults.update(verdict.fault for verdict in verdicts if verdict.fault)
            if settings.duplicates:
                is_new = seen.add([verdicts[number].fingerprint for number in good])
                faults["duplicate"] += len(good) - int(is_new.sum())
                good = [number for number, new in zip(good, is_new, strict=True) if new]
            for side, file in enumerate(files):
                file.write("".join(f"{verdicts[number].lines[side]}\n" for number in good))
            kept.extend(read + number for number in good)
            read += len(verdicts)
    counts = {reason: faults[reason] for reason in REASONS}
    if not kept:
        raise nothing_left(counts, " and ".join(str(file.path) for file in corpora[0]))
    np.save(work.folder / LINES, np.array(kept))
    write_json(work.folder / CLEANING, counts)


def nothing_left(counts: dict[str, int], name: str | None = None) -> InputError:
    reasons = ", ".join(f"{reason}: {count}" for reason, count in counts.items() if count)
    return InputError(
        f"cleaning left no training text ({reasons or 'the files are empty'}); check that each "
        "file is in the language of its name, or relax the settings under `text`",
        name,
    )


def _rows(corpora: list[Sequence[InputFile]], work: Work) -> Iterator[Row]:
    for done, files in enumerate(corpora):
        work.progress(done, len(corpora))
        yield from read_parallel(*(file.path for file in files), encoding=files[0].encoding)
