"""`campaign lm`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from campaign.cli.toolkit import Encoding, Jobs, scratch_folder, working
from campaign.console import say

_LEAST_MEMORY = 2**30
"""Counting in less would read the text very many times."""


def lm(
    text: Annotated[list[Path], typer.Argument(help="Tokenized text, one sentence a line.")],
    order: Annotated[int, typer.Option(min=1, max=9, help="The longest n-gram.")] = 5,
    dev: Annotated[
        Path | None, typer.Option(help="Also report the perplexity of this text.")
    ] = None,
    memory: Annotated[
        float | None,
        typer.Option(
            min=0.001, max=1e6, help="Gigabytes to fit in, by pruning.  [default: a quarter of all]"
        ),
    ] = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Estimate a Kneser-Ney language model.

    Smoothing is modified Kneser-Ney, and the model is printed in ARPA format.

    \b
    Example:
      campaign lm train.en --dev dev.en > model.arpa
    """
    from campaign.execution import machine
    from sgm import InputError, read_lines
    from systems.corpus import Corpus, split_tokens, write_corpus
    from systems.lm.arpa_writer import format_arpa
    from systems.lm.budget import model_size
    from systems.lm.kneser_ney import estimate
    from systems.lm.perplexity import perplexities
    from systems.resources import Resources

    def read(paths: list[Path], folder: Path) -> Corpus:
        lines = (line for path in paths for line in read_lines(path, encoding))
        corpus = write_corpus(filter(None, map(split_tokens, lines)), folder)
        if not corpus:
            raise InputError("has no words; give tokenized text, one sentence a line", paths[0])
        return corpus

    size = model_size(memory, machine.memory())
    with scratch_folder() as scratch:
        held_out = Corpus.from_sentences(read([dev], scratch / "dev")) if dev else None
        corpus = read(text, scratch)
        with working("counting") as progress:
            room = min(max(size, _LEAST_MEMORY), machine.memory())
            resources = Resources(jobs or machine.cores(), room, progress)
            ngrams, pruning = estimate(corpus, order, size, resources, scratch)
        vocabulary = corpus.vocabulary
        del corpus  # Windows removes no file that is mapped.
    if notice := pruning.describe():
        say(notice)
    sys.stdout.buffer.writelines(format_arpa(ngrams, vocabulary))
    sys.stdout.buffer.flush()
    if held_out:
        with_unknown, without = perplexities(ngrams, vocabulary, held_out)
        say(f"Perplexity {with_unknown:.2f}, or {without:.2f} without unknown words.")
