"""`campaign lm`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from campaign.cli.toolkit import Encoding, Jobs, working


def lm(
    text: Annotated[list[Path], typer.Argument(help="Tokenized text, one sentence a line.")],
    order: Annotated[int, typer.Option(min=1, max=9, help="The longest n-gram.")] = 5,
    dev: Annotated[
        Path | None, typer.Option(help="Also report the perplexity of this text.")
    ] = None,
    memory: Annotated[
        float | None,
        typer.Option(
            min=0.001, max=1e6, help="Gigabytes to fit in, by pruning.  [default: a third of all]"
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
    from campaign.execution.machine import cores
    from sgm import InputError, read_lines
    from systems.corpus import Corpus, split_tokens
    from systems.lm.arpa_writer import format_arpa
    from systems.lm.budget import describe_pruning, memory_budget
    from systems.lm.kneser_ney import estimate
    from systems.lm.perplexity import perplexities

    def read(paths: list[Path]) -> Corpus:
        lines = (line for path in paths for line in read_lines(path, encoding))
        corpus = Corpus.from_sentences(map(split_tokens, lines))
        if not corpus.lengths.any():
            raise InputError("has no words; give tokenized text, one sentence a line", paths[0])
        return corpus

    held_out, corpus = read([dev]) if dev else None, read(text)
    with working("counting") as progress:
        ngrams, least_counts = estimate(
            corpus, order, memory_budget(memory), jobs or cores(), progress
        )
    if pruning := describe_pruning(least_counts):
        print(pruning, file=sys.stderr)
    sys.stdout.buffer.writelines(format_arpa(ngrams, corpus.vocabulary))
    sys.stdout.buffer.flush()
    if held_out:
        with_unknown, without = perplexities(ngrams, corpus.vocabulary, held_out)
        print(
            f"Perplexity {with_unknown:.2f}, or {without:.2f} without unknown words.",
            file=sys.stderr,
        )
