"""`campaign segment`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

from campaign.cli.toolkit import Encoding, Jobs
from sgm import InputError, read_lines, read_parallel

segment = typer.Typer(no_args_is_help=True, rich_markup_mode=None)

Model = Annotated[Path, typer.Argument(help="The folder that `segment train` wrote.")]


@segment.callback()
def overview() -> None:
    """Train, apply and evaluate the adaptive Chinese segmenter.

    \b
    Example:
      campaign segment train news-words.txt --raw medical.zh -o medical-segmenter
      campaign segment apply medical-segmenter questions.zh
    """


@segment.command()
def train(
    segmented: Annotated[list[Path], typer.Argument(help="Text with spaces between its words.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to write.")],
    raw: Annotated[
        list[Path] | None, typer.Option(help="Unsegmented text of the domain. Repeatable.")
    ] = None,
    bitext: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="CHINESE ENGLISH", help="Line-parallel text of the domain."),
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(help="Segmented text of the domain, only to tune the weights.")
    ] = None,
    voice: Annotated[
        list[str] | None,
        typer.Option(help="plain, ngram, aligned or jieba. Repeatable.  [default: all possible]"),
    ] = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Train a segmenter, and print the weight of each voice.

    \b
    Example:
      campaign segment train news-words.txt --raw medical.zh --dev medical-words.txt -o segmenter
    """
    from campaign.execution.machine import cores
    from systems.step import InputFile
    from systems.text.segmenter.model import MANIFEST
    from systems.text.segmenter.settings import VOICES, SegmenterSettings
    from systems.text.segmenter.training import train_segmenter

    if unknown := sorted(set(voice or ()) - set(VOICES)):
        raise typer.BadParameter(
            f"{unknown[0]!r} is none of {', '.join(VOICES)}", param_hint="--voice"
        )
    if voice and "aligned" in voice and not bitext:
        raise typer.BadParameter("the aligned voice needs --bitext", param_hint="--voice")
    if out.exists() and not (out / MANIFEST).exists() and (out.is_file() or any(out.iterdir())):
        raise InputError("exists and is not a segmenter; name a new or empty folder", out)
    wanted = voice or [name for name in VOICES if bitext or name != "aligned"]
    settings = SegmenterSettings(
        voices=tuple(name for name in VOICES if name in wanted),
        dev=InputFile(dev, encoding) if dev else None,
    )
    domain = [*(raw or ()), *(bitext or ())[:1]]
    segmenter = train_segmenter(
        [InputFile(path, encoding) for path in segmented],
        chain.from_iterable(read_lines(path, encoding) for path in domain),
        read_parallel(*bitext, encoding=encoding) if bitext else (),
        settings,
        jobs or cores(),
    )
    segmenter.save(out)
    for name, weight in segmenter.weights.items():
        print(f"{name}\t{weight:g}")


@segment.command()
def apply(
    model: Model,
    file: Annotated[Path, typer.Argument(help="Text to segment; - is standard input.")] = Path("-"),
    voice: Annotated[str | None, typer.Option(help="Use one voice and not the fusion.")] = None,
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Print each line as UTF-8, with spaces between its words.

    \b
    Example:
      campaign segment apply segmenter questions.zh > questions.words
    """
    from campaign.execution.machine import cores
    from systems.text.batches import in_batches
    from systems.text.segmenter.model import BATCH, Segmenter

    segmenter, threads = Segmenter.load(model), jobs or cores()
    if voice:
        segmenter = segmenter.alone(voice)
    for lines in in_batches(read_lines(file, encoding), len, 8 * BATCH * threads):
        sentences = segmenter.segment(lines, threads)
        sys.stdout.buffer.writelines(f"{' '.join(words)}\n".encode() for words in sentences)


@segment.command()
def evaluate(
    model: Model,
    gold: Annotated[Path, typer.Argument(help="Rightly segmented text.")],
    outputs: Annotated[
        list[Path] | None, typer.Argument(help="The same text from other segmenters, to compare.")
    ] = None,
    format: Annotated[
        Literal["table", "csv", "markdown", "latex"], typer.Option(help="How to print the scores.")
    ] = "table",
    encoding: Encoding = "utf-8",
    jobs: Jobs = None,
) -> None:
    """Score each voice, and their fusion.

    It prints precision, recall, F and the recall of unseen words.

    \b
    Example:
      campaign segment evaluate segmenter medical-test.txt
    """
    from campaign.execution.machine import cores
    from campaign.tables import Column, Table, show
    from systems.step import InputFile
    from systems.text.segmenter import corpora, evaluation
    from systems.text.segmenter.model import Segmenter

    fusion = Segmenter.load(model)
    lines = corpora.read_segmented(InputFile(gold, encoding))
    others = [
        (str(path), corpora.read_output(InputFile(path, encoding), lines)) for path in outputs or ()
    ]
    truth = [line.split() for line in lines]
    text = ["".join(words) for words in truth]
    segmenters = {voice: fusion.alone(voice) for voice in fusion.weights} | {"fusion": fusion}
    ours = [(name, each.segment(text, jobs or cores())) for name, each in segmenters.items()]
    seen = set(fusion.vocabulary)
    rows = [[name, *evaluation.evaluate(truth, output, seen)] for name, output in ours + others]
    names = ("Precision", "Recall", "F", "Unseen recall")
    columns = [Column("Segmenter"), *(Column(name, ".4f", "higher") for name in names)]
    title = f"Segmentation of {sum(map(len, truth)):,} words"
    show(Table(title, columns, rows), format=format)
