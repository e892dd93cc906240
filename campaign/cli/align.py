"""`campaign align`."""

from pathlib import Path
from typing import Annotated

import typer

from campaign.cli.toolkit import Encoding, Jobs, print_text, scratch_folder, working


def align(
    source: Annotated[Path, typer.Argument(help="Tokenized text, one sentence a line.")],
    target: Annotated[Path, typer.Argument(help="Its translation, line by line.")],
    seed: Annotated[int, typer.Option(min=0, help="Of the sampler.")] = 0,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Align the words of a parallel corpus.

    It aligns both ways, and prints the grow-diag-final-and links in Pharaoh's format.

    \b
    Example:
      campaign align train.zh train.en > train.links
    """
    from campaign.execution.machine import cores
    from sgm import read_lines
    from sgm.lines import unequal_counts
    from systems.align import aligner
    from systems.align.links import format_links, write_links
    from systems.corpus import split_tokens, write_corpus

    with scratch_folder() as scratch:
        sources, targets = (
            write_corpus(map(split_tokens, read_lines(path, encoding)), scratch / name)
            for name, path in (("source", source), ("target", target))
        )
        pairs = min(len(sources), len(targets))
        if sources.lengths[pairs:].any() or targets.lengths[pairs:].any():
            raise unequal_counts((source, target), (len(sources), len(targets)))
        sources, targets = sources.part(slice(0, pairs)), targets.part(slice(0, pairs))
        with working("aligning") as progress:
            blocks = aligner.align(
                sources, targets, seed=seed, threads=jobs or cores(), progress=progress
            )
            links = write_links(blocks, scratch)
        print_text(f"{line}\n" for line in format_links(links, sources, targets))
        del sources, targets, links  # Windows removes no file that is mapped.
