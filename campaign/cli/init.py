"""`campaign init`."""

from pathlib import Path
from typing import Annotated

import typer

from campaign.console import say
from sgm.errors import InputError


def init(
    campaign: Annotated[str, typer.Argument(help="The built-in campaign to start from.")],
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
) -> None:
    """Write a commented campaign.toml to edit.

    \b
    Example:
      campaign init cwmt2013 entry
      campaign run entry/campaign.toml
    """
    from campaign.definition.document import built_in, suggestion

    if campaign not in built_in():
        raise InputError(f"there is no campaign {campaign!r}; {suggestion(campaign, built_in())}")
    path = folder / "campaign.toml"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(built_in()[campaign].read_bytes())
    except FileExistsError:
        raise InputError("is there already; move it, or name another folder", path) from None
    say(f"wrote {path}")
