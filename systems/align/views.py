"""Aligning a corpus in another form than its words, so that several alignments err differently."""

import re
from collections.abc import Iterable
from functools import partial

from systems.align.aligner import align
from systems.align.links import Links, sorted_links
from systems.corpus import Corpus
from systems.text.normalizer import HAN
from systems.threads import Progress

_STEM = 4
_PIECES = re.compile(f"[{HAN}]|[^{HAN}]+")


def align_view(
    source: Corpus,
    target: Corpus,
    view: str,
    seed: int,
    threads: int,
    progress: Progress,
    sweeps: int | None = None,
) -> Links:
    """Links between words, found between their pieces.

    A view with "characters" cuts Chinese words into them; one with "stems" shortens other words.
    """
    spell = partial(_pieces, "characters" in view, "stems" in view)
    (sources, source_origins), (targets, target_origins) = (
        source.respell(spell),
        target.respell(spell),
    )
    links = align(sources, targets, threads, progress, seed, sweeps)
    return sorted_links(source_origins[links.source], target_origins[links.target])


def _pieces(characters: bool, stems: bool, word: str) -> Iterable[str]:
    pieces = _PIECES.findall(word) if characters else [word]
    return [piece[:_STEM] if stems and piece.isalpha() else piece for piece in pieces]
