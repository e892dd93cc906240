"""A data folder made of Tatoeba's pairs, so that a campaign runs on a fresh machine."""

import hashlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice, zip_longest
from pathlib import Path

from filelock import FileLock

from campaign.data import tatoeba
from campaign.data.folder import DEV
from campaign.definition.schema import SampleTable
from campaign.execution.digests import digest_of_value
from metrics.cache import cache_folder
from sgm import InputError

NOTE = "The data is a sample from Tatoeba (CC BY 2.0 FR), not the campaign's own."
LANGUAGES = ("zh", "en")

Pair = tuple[str, str]

_VERSION = 1
_MAX_HELD_OUT_FAMILY = 4


def sample_folder(
    layout: SampleTable, sources: Mapping[str, str], say: Callable[[str], None]
) -> Path:
    """The sample in the user's cache. `sources` gives the source language of each of its tasks."""
    cache = cache_folder("samples")
    folder = cache / digest_of_value([_VERSION, layout.model_dump(), dict(sources)])[:16]
    if not folder.is_dir():
        say("Fetching and preparing the Tatoeba sample.")
        with FileLock(cache / "lock"), tempfile.TemporaryDirectory(dir=cache) as draft:
            if not folder.is_dir():
                deal(tatoeba.read_pairs(cache), layout, sources, Path(draft, "data"))
                Path(draft, "data").rename(folder)
    return folder


def deal(pairs: list[Pair], layout: SampleTable, sources: Mapping[str, str], folder: Path) -> None:
    """Write a data folder. No sentence of a dev or test set occurs in any other part of it."""
    families = sorted(_families(pairs), key=lambda family: _shuffled(family[0]))
    small = (family for family in families if len(family) <= _MAX_HELD_OUT_FAMILY)
    sets = {DEV: list(islice(small, layout.dev)), "test": list(islice(small, layout.test))}
    held_out = {pair for family in chain(*sets.values()) for pair in family}
    rest = [pair for family in families for pair in family if pair not in held_out]
    wanted = sum(layout.parallel.values()) + layout.monolingual
    if wanted > len(rest) or len(sets["test"]) < layout.test:
        raise InputError(f"the sample has only {len(pairs):,} pairs; lower the sizes in [sample]")
    for task, source in sources.items():
        for name, members in sets.items():
            _write_set(folder / task / name, members, LANGUAGES.index(source))
    remaining = iter(rest)
    sizes = {f"parallel/{group}": size for group, size in layout.parallel.items()}
    for part, size in (sizes | {"monolingual": layout.monolingual}).items():
        for language, side in zip(
            LANGUAGES, zip(*islice(remaining, size), strict=True), strict=False
        ):
            _write(folder / part / f"tatoeba.{language}", side)


def _families(pairs: list[Pair]) -> Iterable[list[Pair]]:
    """Pairs linked by a shared sentence, whatever its case and punctuation."""
    parents: dict[str, str] = {}

    def root(sentence: str) -> str:
        key = re.sub(r"\W", "", sentence.casefold())
        while (parent := parents.setdefault(key, key)) != key:
            parents[key], key = parents[parent], parent
        return key

    for chinese, english in pairs:
        parents[root(chinese)] = root(english)
    families = defaultdict(list)
    for pair in pairs:
        families[root(pair[0])].append(pair)
    return families.values()


def _shuffled(pair: Pair) -> bytes:
    """A sort key that gives the same random order with every Python."""
    return hashlib.sha256("\t".join(pair).encode()).digest()


def _write_set(stem: Path, families: list[list[Pair]], side: int) -> None:
    """One segment for each family, with all the translations of its source as references."""
    sources = [family[0][side] for family in families]
    references = [
        [pair[1 - side] for pair in family if pair[side] == source]
        for family, source in zip(families, sources, strict=True)
    ]
    _write(Path(f"{stem}-src.txt"), sources)
    for number, column in enumerate(zip_longest(*references, fillvalue=""), 1):
        _write(Path(f"{stem}-ref{number if number > 1 else ''}.txt"), column)


def _write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
