"""The speed of `campaign score`, beside the official scorers and sacrebleu.

    python -m benchmarks.scoring DATA [--mteval-sbp PROGRAM --tercom JAR --meteor JAR]

DATA holds `scoring/timing/{en,zh}/`. Every figure is the CPU time of whole processes, the best of
`--repeats` runs, with the kernels already compiled.
"""

import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer

from benchmarks.timing import CAMPAIGN, Command, timed
from campaign.tables import Column, Table, show
from metrics import Protocol
from sgm import read_evaluation_set, read_outputs

Row = list[str | float | None]

_SCORE = (CAMPAIGN, "score")
_SACREBLEU = Path(sys.executable).with_name("sacrebleu")
_JAVA = ("java", "-Dfile.encoding=UTF-8", "-jar")


class Peers(NamedTuple):
    mteval_sbp: Path | None
    tercom: Path | None
    meteor: Path | None


class Bench:
    """One timing set, a scratch folder, and the ways to time commands on them."""

    def __init__(self, folder: Path, scratch: Path, repeats: int):
        self.folder, self.scratch, self.repeats = folder, scratch, repeats
        self.language = folder.name
        test_set = read_evaluation_set([folder / "ref.sgm"])
        self.references = list(zip(*test_set.references, strict=True))
        self.output = test_set.match(read_outputs(folder / "tst.sgm")[0])

    def seconds(self, *commands: Command) -> float:
        def once() -> float:
            return sum(timed(command, cwd=self.scratch).seconds for command in commands)

        return min(once() for _ in range(self.repeats))

    def write(self, stem: str, files: Iterable[Iterable[str]]) -> list[Path]:
        paths = []
        for number, lines in enumerate(files):
            paths.append(self.scratch / f"{stem}{number}.txt")
            paths[-1].write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return paths

    def beside_sacrebleu(
        self, outputs: Iterable[Iterable[str]], references: Iterable[Iterable[str]], *options: str
    ) -> tuple[float, float]:
        """Our seconds, and sacrebleu's for BLEU alone, on the same plain text."""
        systems, files = self.write("system", outputs), self.write("reference", references)
        flags = [part for file in files for part in ("-r", file)]
        ours = [*_SCORE, *flags, *systems, "--lang", self.language, *options]
        theirs = [_SACREBLEU, *files, "-i", *systems, "-l", f"xx-{self.language}", "-m", "bleu"]
        return self.seconds(ours), self.seconds(theirs)

    def official_chain(self, peers: Peers) -> float | None:
        """mteval_sbp, tercom and Meteor without paraphrases. Tokenizing for them is not timed."""
        if not (peers.mteval_sbp and peers.tercom and peers.meteor):
            return None
        english = self.language == "en"
        tokenize = Protocol("cwmt", self.language).tokenizer("aligned")
        output = [(n, " ".join(tokenize(text))) for n, text in enumerate(self.output)]
        by_segment = enumerate(zip(*self.references, strict=True))
        references = [(n, " ".join(tokenize(text))) for n, texts in by_segment for text in texts]
        sides = output, references
        plain = self.write("meteor", ([text for _, text in side] for side in sides))
        tagged = self.write("tercom", ([f"{text} ({n})" for n, text in side] for side in sides))
        sets = [self.folder / f"{name}.sgm" for name in ("ref", "src", "tst")]
        matchers = ["-l", "en", "-m", "exact stem synonym"] if english else ["-l", "other"]
        return self.seconds(
            [peers.mteval_sbp, *["-c"] * english, "-r", sets[0], "-s", sets[1], "-t", sets[2]],
            [*_JAVA, peers.tercom, "-s", "-h", tagged[0], "-r", tagged[1]],
            [*_JAVA, peers.meteor, *plain, "-r", str(len(self.references)), *matchers],
        )

    def variants(self, lines: Sequence[str], count: int) -> list[list[str]]:
        """Copies in which each line lacks a few characters, so that no cache can serve them."""
        choose = random.Random(count).randrange
        cuts = ([choose(len(line) + 1) for line in lines] for _ in range(count))
        return [
            [line[:cut] + line[cut + 2 :] or line for line, cut in zip(lines, each, strict=True)]
            for each in cuts
        ]

    def talks(self, lines: Sequence[str]) -> list[str]:
        """Whole talks as single segments: ten, of about 5,000 English words."""
        size = len(lines) // 10
        return [" ".join(lines[start : start + size]) for start in range(0, 10 * size, size)]


def cases(bench: Bench, peers: Peers) -> Iterator[tuple[str, str, float, float | None]]:
    output, references, peer = bench.output, bench.references, "sacrebleu BLEU"
    everything = [*_SCORE, "-r", bench.folder / "ref.sgm", bench.folder / "tst.sgm"]
    bench.seconds(everything)
    yield "All columns", "official chain", bench.seconds(everything), bench.official_chain(peers)
    yield "BLEU", peer, *bench.beside_sacrebleu([output], references, "-m", "BLEU")
    yield "15 systems", peer, *bench.beside_sacrebleu(bench.variants(output, 15), references)
    sixteen = [variant for lines in references for variant in bench.variants(lines, 8)]
    yield "16 references", peer, *bench.beside_sacrebleu([output], sixteen)
    talks = map(bench.talks, references)
    yield "10 talks, no TER", peer, *bench.beside_sacrebleu([bench.talks(output)], talks)
    large, *large_references = (
        [line for copy in bench.variants(lines, 100_000 // len(lines) + 1) for line in copy][
            :100_000
        ]
        for lines in (output, *references)
    )
    yield "100,000 segments", peer, *bench.beside_sacrebleu([large], large_references)


def main(
    data: Path,
    mteval_sbp: Path | None = None,
    tercom: Path | None = None,
    meteor: Path | None = None,
    repeats: int = 3,
) -> None:
    peers = Peers(*(path and path.resolve() for path in (mteval_sbp, tercom, meteor)))
    numbers = [Column(title, ".2f") for title in ("Ours", "Peer's", "Ratio")]
    for language in ("en", "zh"):
        with TemporaryDirectory() as scratch:
            bench = Bench(data.resolve() / "scoring/timing" / language, Path(scratch), repeats)
            rows: list[Row] = [
                [case, peer, ours, theirs, theirs and ours / theirs]
                for case, peer, ours, theirs in cases(bench, peers)
            ]
        columns = [Column("Case"), Column("Peer"), *numbers]
        show(Table(f"CPU seconds of scoring into {language}", columns, rows))


if __name__ == "__main__":
    typer.run(main)
