"""`campaign align`."""

from pathlib import Path
from typing import Annotated

import typer

from campaign.cli.toolkit import Encoding, Jobs, print_text, working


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
    from sgm import InputError, read_lines
    from systems.align import aligner
    from systems.align.links import format_links
    from systems.corpus import Corpus, split_tokens

    sources, targets = (
        Corpus.from_sentences(map(split_tokens, read_lines(path, encoding)))
        for path in (source, target)
    )
    if len(sources) != len(targets):
        sizes = f"{source} has {len(sources)}, {target} has {len(targets)}"
        raise InputError(f"unequal line counts: {sizes}; each line needs its translation")
    with working("aligning") as progress:
        links = aligner.align(sources, targets, jobs or cores(), progress, seed)
    print_text(f"{line}\n" for line in format_links(links, sources, targets))
