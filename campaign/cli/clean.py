"""`campaign clean`."""

from pathlib import Path
from typing import Annotated

import typer

from sgm.errors import InputError


def clean(run: Annotated[Path, typer.Argument(help="The run folder.")]) -> None:
    """Delete the steps that the last run had no use for.

    \b
    Example:
      campaign clean runs/cwmt2013
    """
    from campaign.console import say
    from campaign.running.folder import RunFolder

    RunFolder.existing(run)
    with RunFolder.locked(run, say) as folder:
        drafts = folder.store.remove_drafts()
        if folder.manifest.steps is None:
            message = "its last run was interrupted, so any step may yet be needed; finish that run"
            raise InputError(message, run)
        sizes = folder.store.remove_all_but(set(folder.manifest.steps))
    print(f"Removed {len(sizes)} unused steps, and freed {(drafts + sum(sizes)) / 1e6:,.1f} MB.")
