"""`campaign run`."""

from pathlib import Path
from typing import Annotated

import typer


def run(
    campaign: Annotated[str, typer.Argument(help="cwmt2013, iwslt2005, or a TOML file.")],
    data: Annotated[
        Path | None, typer.Option(help="The data folder. By default the file's, or the sample.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run folder. By default, runs/CAMPAIGN.")
    ] = None,
    task: Annotated[list[str] | None, typer.Option(help="Work only on this task.")] = None,
    system: Annotated[
        list[str] | None, typer.Option(help="Work only on this system or study.")
    ] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a key of the campaign file."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use. By default, all.")] = None,
    memory: Annotated[
        float | None,
        typer.Option(metavar="GB", help="Memory to use. By default, all."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, over a shared folder."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say which steps would run, and why.")
    ] = False,
) -> None:
    """Train, translate, score and submit. Finished steps are never done again.

    \b
    Examples:
      campaign run cwmt2013
      campaign run cwmt2013 --data corpora --task ce-news --set site=bjtu
    """
    from campaign.console import say
    from campaign.running.run import Request, Run
    from campaign.tables import show
    from campaign.tables.model import printable

    choices = task or (), system or (), overrides or ()
    this = Run(Request(campaign, data, out, *choices, jobs, memory, scheduler))
    if dry_run:
        print("\n".join(map(printable, this.explain())))
        return
    try:
        results, tables = this.execute()
    except KeyboardInterrupt:
        say("Stopped. Finished steps are kept, and the same command resumes.")
        raise typer.Exit(130) from None
    show(*tables)
    for notice in results.notices:
        say(f"note: {notice}")
    submitted = sum(result.submission is not None for result in results.results)
    say(
        f"\nIn {this.out}: outputs ({len(results.results)}), checked submissions ({submitted}), "
        "tables, results.json and report.html."
    )
    failed: dict[str, list[str]] = {}
    for failure in results.failures:
        failed.setdefault(failure.error, []).append(f"{failure.system} in {failure.task}")
    for error, systems in failed.items():
        say(f"error: {', '.join(systems)} failed: {error}")
    if failed:
        raise typer.Exit(1)
