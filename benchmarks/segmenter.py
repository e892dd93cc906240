"""Accuracy and speed of the adaptive segmenter, beside rjieba on its own.

    python -m benchmarks.segmenter DATA

DATA holds `cwmt2013/` and `segmentation/`. Everything runs on one thread.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import rjieba
import typer

from campaign.tables import Column, Table, show
from sgm import read_lines, read_parallel
from systems.step import InputFile
from systems.text.segmenter.corpora import read_segmented
from systems.text.segmenter.evaluation import evaluate
from systems.text.segmenter.model import Segmenter
from systems.text.segmenter.settings import SegmenterSettings
from systems.text.segmenter.training import train_segmenter

Cut = Callable[[Sequence[str]], list[list[str]]]


def contestants(fusion: Segmenter) -> dict[str, Cut]:
    voices = {voice: fusion.alone(voice).segment for voice in fusion.weights}
    return {
        **voices,
        "fusion": fusion.segment,
        "rjieba": lambda lines: list(map(rjieba.cut, lines)),
    }


def accuracy(fusion: Segmenter, path: Path) -> Table:
    gold = [line.split() for line in read_segmented(InputFile(path))]
    text, seen = ["".join(words) for words in gold], set(fusion.vocabulary)
    rows = [[name, *evaluate(gold, cut(text), seen)] for name, cut in contestants(fusion).items()]
    columns = [Column(name, ".4f", "higher") for name in ("Precision", "Recall", "F", "Unseen")]
    return Table(path.name, [Column("Segmenter"), *columns], rows)


def characters_a_second(cut: Cut, lines: Sequence[str]) -> float:
    """The best of three passes, in CPU time."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        cut(lines)
        seconds.append(time.process_time() - start)
    return sum(map(len, lines)) / min(seconds)


def speed(fusion: Segmenter, texts: dict[str, list[str]]) -> Table:
    # A voice of weight 0 would be skipped.
    everyone = replace(fusion, weights=dict.fromkeys(fusion.weights, 1.0))
    rows = [
        [name, *(characters_a_second(cut, lines) for lines in texts.values())]
        for name, cut in contestants(everyone).items()
    ]
    columns = [Column(name, ",.0f", "higher") for name in texts]
    return Table("Characters a second", [Column("Segmenter"), *columns], rows)


def main(data: Path) -> None:
    corpus = [InputFile(data / "cwmt2013/segmented/peoples-daily.txt.gz")]
    sets, parallel = data / "segmentation", data / "cwmt2013/parallel"
    voices = ("plain", "ngram", "jieba")

    news = train_segmenter(corpus, (), (), SegmenterSettings(voices=voices))
    show(accuracy(news, sets / "pku-test.txt"))

    settings = SegmenterSettings(voices=voices, dev=InputFile(sets / "medical-dev.txt"))
    start = time.process_time()
    medical = train_segmenter(corpus, read_lines(sets / "medical-raw.txt"), (), settings)
    print(f"\nTraining without a bitext: {time.process_time() - start:.0f} s of CPU\n")
    show(accuracy(medical, sets / "medical-test.txt"))

    bitext = list(read_parallel(*(parallel / f"tech/python-docs.{s}.gz" for s in ("zh", "en"))))
    chinese = [pair[0] for pair in bitext]
    start = time.process_time()
    technical = train_segmenter(corpus, chinese, bitext, SegmenterSettings())
    print(f"\nTraining with {len(bitext):,} pairs: {time.process_time() - start:.0f} s of CPU\n")
    texts = {"News": list(read_lines(parallel / "news/wmt.zh.gz")), "Technical": chinese}
    show(speed(technical, texts))


if __name__ == "__main__":
    typer.run(main)
