"""The step that normalises corpora and leaves out what would harm training."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, compress
from typing import NamedTuple

import numpy as np

from sgm import InputError
from systems.arrays import Flags
from systems.shards import in_shards
from systems.step import InputFile, Work
from systems.text.batches import Row, shards_of
from systems.text.duplicates import Fingerprints, Seen, fingerprints
from systems.text.faults import MAX_CHARACTERS, is_lopsided, noise, size
from systems.text.files import (
    CLEANING,
    LINES,
    SOURCE,
    TARGET,
    file_text,
    read_corpus,
    write_json,
    writing,
)
from systems.text.normalizer import normalize, normalize_tokens
from systems.text.settings import CleaningSettings

REASONS = ("empty", "too long", "garbled", "wrong language", "length ratio", "in dev", "duplicate")
_DISTINCTIVE = 60
"""Two texts do not share a sentence of this `size` by chance."""


def match_key(line: str) -> str:
    """Normalised lines with the same key count as the same sentence."""
    return line.lower().replace(" ", "")


class Verdicts(NamedTuple):
    """On the rows of a shard."""

    good: Flags
    faults: Counter[str]
    sides: list[list[str]]
    """For each language, the normalised lines of the good rows."""
    fingerprints: Fingerprints
    """Of the good rows."""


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

    def __call__(self, rows: list[Row]) -> Verdicts:
        rewrite = normalize_tokens if self.pretokenized else normalize
        sides = [
            [rewrite(row[side], language) for row in rows]
            for side, language in enumerate(self.languages)
        ]
        faults = list(map(self._fault, zip(*sides, strict=True)))
        good = [not fault for fault in faults]
        sides = [list(compress(side, good)) for side in sides]
        texts = map("\n".join, zip(*sides, strict=True))
        return Verdicts(np.array(good), Counter(filter(None, faults)), sides, fingerprints(texts))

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
    judge = replace(Judge.of(languages, settings, dev), pretokenized=pretokenized)
    sizes: list[int] = []
    verdicts = in_shards(work, judge, _shards(corpora, work, sizes))
    faults: Counter[str] = Counter()
    kept = bytearray()
    with writing(work.folder, [SOURCE, TARGET][-len(languages) :]) as files:
        for shard in _without_duplicates(verdicts) if settings.duplicates else verdicts:
            for file, lines in zip(files, shard.sides, strict=True):
                file.write(file_text(lines))
            faults += shard.faults
            kept += shard.good.tobytes()
    counts = {reason: faults[reason] for reason in REASONS}
    if not any(kept):
        raise nothing_left(counts, " and ".join(str(file.path) for file in corpora[0]))
    if notice := _losses(corpora, sizes, kept):
        work.facts["notice"] = notice
    np.save(work.folder / LINES, np.flatnonzero(np.frombuffer(kept, np.bool_)))
    write_json(work.folder / CLEANING, counts)


def _without_duplicates(shards: Iterable[Verdicts]) -> Iterator[Verdicts]:
    seen = Seen()
    for good, faults, sides, prints in shards:
        is_new = seen.add(prints)
        good[np.flatnonzero(good)] = is_new
        faults["duplicate"] = len(is_new) - int(is_new.sum())
        sides = [list(compress(side, is_new.tolist())) for side in sides]
        yield Verdicts(good, faults, sides, prints[is_new])


def nothing_left(counts: dict[str, int], name: str | None = None) -> InputError:
    reasons = ", ".join(f"{reason}: {count}" for reason, count in counts.items() if count)
    return InputError(
        f"cleaning left no training text ({reasons or 'the files are empty'}); check that each "
        "file is in the language of its name, or relax the settings under `text`",
        name,
    )


def _shards(
    corpora: list[Sequence[InputFile]], work: Work, sizes: list[int]
) -> Iterator[list[Row]]:
    """The rows of all corpora. The number that each has is added to `sizes`."""
    for done, files in enumerate(corpora):
        work.progress(done, len(corpora))
        sizes.append(0)
        for shard in shards_of(read_corpus(files)):
            sizes[-1] += len(shard)
            yield shard


def _losses(corpora: list[Sequence[InputFile]], sizes: list[int], kept: bytearray) -> str:
    """Names the corpora that lost most of their rows, which the totals would hide."""
    losses = [
        f"{lost:,} of the {size:,} lines of {files[0].path.name}"
        for files, size, end in zip(corpora, sizes, accumulate(sizes), strict=True)
        if 2 * (lost := kept.count(0, end - size, end)) > size
    ]
    cure = "check the languages of the files, and that they repeat no other corpus"
    return f"left out {', '.join(losses)}; {cure}" if losses else ""
