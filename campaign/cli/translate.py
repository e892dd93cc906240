"""`campaign translate`."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from sgm import read_source
from sgm.lines import decode_lines, display_name, read_blocks

_BATCH = 10_000


def translate(
    run: Annotated[Path, typer.Argument(help="The run folder.")],
    task: Annotated[str, typer.Option(help="The task, such as ce-news.")],
    system: Annotated[str, typer.Option(help="The system, such as phrase.")],
    file: Annotated[
        Path, typer.Argument(help="Lines of text, or a source set. By default, standard input.")
    ] = Path("-"),
    encoding: Annotated[str, typer.Option(help="Of input that declares none.")] = "utf-8",
    jobs: Annotated[int | None, typer.Option(min=1, help="Cores to use. By default, all.")] = None,
) -> None:
    """Translate new text with a finished run's system.

    It prints one line for each segment.

    \b
    Example:
      campaign translate runs/cwmt2013 --task ce-news --system phrase news.zh > news.en
    """
    from campaign.running.translate import load_system

    translator = load_system(run, task, system, jobs)

    def answer(lines: list[str]) -> None:
        sys.stdout.buffer.write("".join(f"{line}\n" for line in translator(lines)).encode())
        sys.stdout.buffer.flush()

    if str(file) == "-":
        _answer_pipe(answer, encoding)
        return
    texts = read_source(file, encoding).texts
    for start in range(0, len(texts), _BATCH):
        answer(texts[start : start + _BATCH])


def _answer_pipe(answer: Callable[[list[str]], None], encoding: str) -> None:
    """Answer the lines that have arrived before waiting for more, so a lone one is done at once."""
    arrived: list[str] = []

    def catch_up() -> None:
        if arrived:
            answer(arrived.copy())
            arrived.clear()

    def blocks() -> Iterator[bytes]:
        for block in read_blocks("-"):
            yield block
            catch_up()

    for line in decode_lines(blocks(), display_name("-"), encoding):
        arrived.append(line)
    catch_up()
