"""`campaign decode`."""

from pathlib import Path
from time import process_time
from typing import Annotated

import typer

from campaign.cli.toolkit import Encoding, Jobs, print_text, working
from campaign.console import say


def decode(
    moses_ini: Annotated[Path, typer.Argument(help="The model's configuration.")],
    file: Annotated[Path, typer.Argument(help="Tokenized text; - is standard input.")] = Path("-"),
    nbest: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, help="Print so many distinct translations, with features."),
    ] = None,
    pops: Annotated[
        int | None,
        typer.Option(min=0, max=10**6, help="Candidates scored for a stack or cell; 0 for all."),
    ] = None,
    stack: Annotated[
        int | None, typer.Option(min=1, max=10**6, help="Hypotheses kept in each.")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(min=0.01, max=1e6, help="Of the beam, in nats of the language model."),
    ] = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Translate with a phrase-based or hierarchical Moses model.

    By default the search is as thorough as Moses's cube pruning at 400, or 200 in a chart.
    The CPU time of loading and of searching goes to standard error.

    \b
    Example:
      campaign decode model/moses.ini --nbest 100 < input.zh > input.nbest
    """
    from campaign.execution.machine import cores
    from sgm import read_lines
    from sgm.lines import display_name
    from systems.corpus import split_tokens
    from systems.moses.model import MosesModel
    from systems.moses.session import Session
    from systems.search.blocks import in_blocks
    from systems.search.settings import SearchSettings

    limits = {"pops": pops, "stack": stack, "threshold": threshold}
    search = SearchSettings.model_validate({k: v for k, v in limits.items() if v is not None})
    lines = read_lines(file, encoding)
    with working("decoding") as progress:
        session = Session(MosesModel(moses_ini), search, nbest, jobs or cores(), progress)
        for block in in_blocks(lines, display_name(file)):
            print_text(session.translate(list(map(split_tokens, block))))
    seconds, speed = session.seconds, session.words / max(session.seconds, 1e-9)
    say(
        f"Loading took {process_time() - seconds:.2f} s. "
        f"Search took {seconds:.3f} s of CPU in {session.wall:.3f} s for {session.words} words, "
        f"{speed:.0f} a CPU second."
    )
