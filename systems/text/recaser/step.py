"""The step that trains a task's recaser."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from sgm import read_lines
from systems.step import Work
from systems.text.files import LINES, TARGET
from systems.text.normalizer import UNSPACED, is_unspaced
from systems.text.recaser.model import Recaser
from systems.text.tokenizer import Tokenizer

MAX_LINES = 200_000
"""Larger corpora are sampled evenly, down to about this many lines each."""
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")


def train_recaser(
    work: Work, corpora: list[Path], language: str, at_spaces: bool, context: bool
) -> None:
    """Learn from the target sides of cleaned corpora."""
    lines: Iterator[str] = iter(dict.fromkeys(chain.from_iterable(map(_sample, corpora))))
    if is_unspaced(language):
        # Only words in other scripts have case, and what stands between them tells nothing.
        lines = (_UNSPACED_RUN.sub(" _ ", line) for line in lines if line != line.swapcase())
    tokenizer = Tokenizer(language, at_spaces=at_spaces)
    Recaser.train((tokenizer([line])[0] for line in lines), context).save(work.folder)


def _sample(cleaned: Path) -> Iterator[str]:
    count = len(np.load(cleaned / LINES, mmap_mode="r"))
    return islice(read_lines(cleaned / TARGET), 0, None, -(-count // MAX_LINES))
