"""`make bench`: decoding and training beside the peers whose paths are given."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks import decoding, training
from campaign.tables import show

Peer = Annotated[Path | None, typer.Option(exists=True, resolve_path=True)]
PARTS = ("search", "alignment", "lm", "pipeline")


def main(
    data: Annotated[Path, typer.Option(exists=True, resolve_path=True)],
    moses2: Peer = None,
    eflomal: Peer = None,
    fast_align: Peer = None,
    kenlm: Peer = None,
    part: Annotated[list[str] | None, typer.Option(help=f"Any of {', '.join(PARTS)}.")] = None,
    repeats: int = 3,
) -> None:
    """--moses2 and --eflomal are programs; --fast-align and --kenlm are folders of programs."""
    peers = training.Peers(eflomal, fast_align, kenlm)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        tables = {
            "search": lambda: decoding.search_table(data, scratch, moses2, repeats),
            "alignment": lambda: training.alignment_table(data, scratch, peers),
            "lm": lambda: training.lm_table(data, scratch, peers, repeats),
            "pipeline": lambda: training.pipeline_table(data, scratch),
        }
        for chosen in part or PARTS:
            if chosen not in tables:
                raise typer.BadParameter(f"there is no part {chosen}")
            show(tables[chosen](), format="markdown")


typer.run(main)
