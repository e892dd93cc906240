"""`campaign submit`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from campaign.console import say
from sgm import Dialect, InputError, match, read_outputs, read_sets
from sgm.reader import only, with_role


def submit(
    hyp: Annotated[Path, typer.Argument(help="The translation; - is standard input.")],
    source: Annotated[Path, typer.Option("-s", "--source", help="The source set.")],
    site: Annotated[str, typer.Option(help="The participant.")],
    sysid: Annotated[str, typer.Option(help="The system.")],
    description: Annotated[
        str, typer.Option(help="Method, data, hardware and time. CWMT asks for 60 bytes or more.")
    ] = "",
    dialect: Annotated[
        Dialect | None, typer.Option(help="By default the source's, or cwmt for plain text.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="A file, or with --task and --year a folder."),
    ] = None,
    task: Annotated[str, typer.Option(help="Name the file by CWMT's rule, for this task.")] = "",
    year: Annotated[str, typer.Option(help="The test set's year, for the file's name.")] = "",
    contrast: Annotated[
        int, typer.Option(min=0, help="Which contrast system this is; 0 is the primary.")
    ] = 0,
    lang: Annotated[str, typer.Option(help="The target language, if the source names none.")] = "",
    source_lang: Annotated[str, typer.Option(help="Likewise the source language.")] = "",
    setid: Annotated[str, typer.Option(help="Likewise the name of the test set.")] = "",
    encoding: Annotated[str, typer.Option(help="Of input files that declare none.")] = "utf-8",
) -> None:
    """Wrap a translation as a submission, and check it.

    \b
    Example:
      campaign submit -s test-src.xml hyp.txt --site lab --sysid big -o big.xml \\
        --description "Transformer, supplied data only; one GPU, 14 hours to train."
    """
    from sgm import submission
    from sgm.check import check_bytes

    if bool(task) != bool(year) or (contrast and not task):
        raise typer.BadParameter("to name the file by CWMT's rule, give both --task and --year")
    source_file = read_sets(source, encoding)
    source_set = only(with_role(source_file, "source"))
    translation = only(read_outputs(hyp, encoding))
    dialect = submission.submission_dialect(source_set, dialect, str(output or ""))
    data = submission.format_submission(
        source_set,
        match(translation, source_set),
        site=site,
        sysid=sysid,
        description=description,
        dialect=dialect,
        setid=setid,
        source_language=source_lang,
        target_language=lang or submission.infer_target_language(source_file, translation),
    ).encode()
    if task:
        name = submission.submission_name(task, year, site, contrast, dialect)
        output = (output or Path()) / name
    verdict = check_bytes(data, str(output or "<stdout>"), source_set, dialect)
    for message in verdict.messages():
        say(message)
    if verdict.faults:
        raise typer.Exit(1)
    _save(data, output, inputs=(source, hyp))


def _save(data: bytes, output: Path | None, inputs: tuple[Path, ...]) -> None:
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(data)
        return
    if output.is_dir():
        raise InputError("is a folder; name a file, or give --task and --year", output)
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError("is also an input; give -o another name", output)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(data)
    say(f"wrote {output}")
