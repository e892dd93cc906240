"""The step that trains a task's recaser."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from sgm import read_lines
from systems.step import Work
from systems.text.files import TARGET
from systems.text.normalizer import UNSPACED, is_unspaced
from systems.text.recaser.model import Recaser
from systems.text.tokenizer import Tokenizer

MAX_BYTES = 30_000_000
"""Larger corpora are sampled evenly, down to about this size each."""
_ROUND_BYTES = 5_000_000
"""About as much as weights are fitted to. A sample is read in such rounds, each from all of it."""
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")


def train_recaser(
    work: Work, corpora: list[Path], language: str, at_spaces: bool, context: bool
) -> None:
    """Learn from the target sides of cleaned corpora."""
    lines = list(dict.fromkeys(chain.from_iterable(map(_sample, corpora))))
    if is_unspaced(language):
        # Only words in other scripts have case, and what stands between them tells nothing.
        lines = [_UNSPACED_RUN.sub(" _ ", line) for line in lines if line != line.swapcase()]
    lines = Tokenizer(language, at_spaces=at_spaces)(lines)
    Recaser.train(map(str.split, lines), context).save(work.folder)


def _sample(cleaned: Path) -> Iterator[str]:
    """Lines from all over a corpus."""
    size = (cleaned / TARGET).stat().st_size
    stride = -(-size // MAX_BYTES)
    lines = list(islice(read_lines(cleaned / TARGET), 0, None, stride))
    rounds = max(1, size // stride // _ROUND_BYTES)
    return chain.from_iterable(lines[first::rounds] for first in range(rounds))
