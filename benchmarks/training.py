"""Alignment, language modelling and the whole pipeline, beside their peers."""

import shutil
import sys
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import sacrebleu

from benchmarks.timing import CAMPAIGN, RECORDED, peer_cell, timed
from campaign.tables import Column, Table
from metrics.tokenizers import plain_13a
from sgm import read_lines

SETS = ("spoken", "news")
_RECORDED = {
    "eflomal": {"spoken": 12, "news": 113},
    "fast_align": {"spoken": 4.3, "news": 63},
    "pipeline": {"spoken": 800, "news": 2960},
}
_RECORDED_LM = 11.3
_TIMES = [Column("Ours", ".1f"), Column("Peer", ".1f"), Column("Ratio", ".1f")]


class Peers(NamedTuple):
    eflomal: Path | None
    """The program eflomal-align."""
    fast_align: Path | None
    """The folder of fast_align and atools."""
    kenlm: Path | None
    """The folder of lmplz and build_binary."""


def alignment_table(data: Path, scratch: Path, peers: Peers) -> Table:
    rows = [row for name in SETS for row in _Alignment(data, name, scratch / name, peers).rows()]
    columns = [Column("Set"), Column("Beside"), *_TIMES]
    columns += [Column("Our BLEU", ".2f"), Column("Its BLEU", ".2f")]
    notes = ["BLEU is the mean of three tunings of `phrase` with Moses's features, on test."]
    return Table(
        "Alignment both ways, CPU seconds", columns, rows, notes + [RECORDED] * (None in peers)
    )


class _Alignment:
    """One set as tokenized for the peers, laid out as a data folder."""

    def __init__(self, data: Path, name: str, folder: Path, peers: Peers):
        self.name, self.folder, self.peers = name, folder, peers
        corpus = data / "moses" / name / "corpus"
        self.sides = [folder / "parallel" / "news" / f"train.{side}" for side in ("zh", "en")]
        for path, role in zip(self.sides, ("src", "ref"), strict=True):
            _write(path, read_lines(corpus / f"{path.name}.gz"))
            for part in ("dev", "test"):
                _write(
                    folder / "ce-news" / f"{part}-{role}.txt",
                    read_lines(corpus / f"{part}{path.suffix}"),
                )

    def rows(self):
        links = self.folder / "ours"
        ours, bleu = (
            timed([CAMPAIGN, "align", *self.sides], stdout=links).seconds,
            self._bleu(links),
        )
        for peer, run in (("eflomal", self._eflomal), ("fast_align", self._fast_align)):
            both = [self.folder / f"{peer}.{way}" for way in ("forward", "reverse")]
            seconds = run(*both) if getattr(self.peers, peer) else None
            theirs = (
                self._bleu(self._symmetrize(*both)) if seconds and self.peers.fast_align else None
            )
            cell = peer_cell(seconds, _RECORDED[peer][self.name])
            yield [self.name, peer, ours, cell, cell.value / ours, bleu, theirs]

    def _eflomal(self, forward: Path, reverse: Path) -> float:
        source, target = self.sides
        return timed(
            [self.peers.eflomal, "-s", source, "-t", target, "-f", forward, "-r", reverse]
        ).seconds

    def _fast_align(self, forward: Path, reverse: Path) -> float:
        joined = self.folder / "joined"
        _write(joined, map(" ||| ".join, zip(*map(read_lines, self.sides), strict=True)))
        command = [self.peers.fast_align / "fast_align", "-i", joined, "-d", "-o", "-v"]
        return (
            timed(command, stdout=forward).seconds + timed([*command, "-r"], stdout=reverse).seconds
        )

    def _symmetrize(self, forward: Path, reverse: Path) -> Path:
        links, atools = forward.with_suffix(".links"), self.peers.fast_align / "atools"
        timed([atools, "-i", forward, "-j", reverse, "-c", "grow-diag-final-and"], stdout=links)
        return links

    def _bleu(self, links: Path) -> float:
        """Tuned toward plain BLEU. BLEU-SBP likes shorter output, which would blur the result."""
        settings = ["preset='moses'", "text.pretokenized=true", "text.recasing='none'"]
        settings += [f"alignment.file='{links}'", "tuning.method='risk'", "search.pops=200"]
        scores = []
        for seed in range(3):
            systems = {"phrase": [*settings, f"tuning.seed={seed}"]}
            _run(self.folder, self.folder / "run", systems, "--set=metrics=['BLEU4']")
            scores.append(_test_bleu(self.folder, self.folder / "run", "phrase"))
        return sum(scores) / len(scores)


def lm_table(data: Path, scratch: Path, peers: Peers, repeats: int) -> Table:
    text, arpa = scratch / "text", scratch / "arpa"
    files = sorted(
        chain(
            *(
                (data / "cwmt2013" / part).glob("*.en.gz")
                for part in ("parallel/news", "monolingual")
            )
        )
    )
    _write(text, (" ".join(plain_13a(line.lower())) for file in files for line in read_lines(file)))

    def kenlm() -> float:
        estimate = timed([peers.kenlm / "lmplz", "-o", 5, "-S", "1G", "-T", scratch], text, arpa)
        return (
            estimate.seconds
            + timed([peers.kenlm / "build_binary", arpa, scratch / "binary"]).seconds
        )

    peer = peer_cell(peers.kenlm and min(kenlm() for _ in range(repeats)), _RECORDED_LM)
    commands = {
        "ARPA": [CAMPAIGN, "lm", text],
        "the decoders' automaton": _automaton_command(text, scratch),
    }
    rows = []
    for result, command in commands.items():
        ours = min(timed(command, stdout=arpa).seconds for _ in range(repeats))
        rows.append([result, ours, peer, peer.value / ours])
    title = f"A 5-gram model of {len(text.read_bytes().split()):,} words, CPU seconds"
    notes = ["The peer is lmplz and build_binary."] + [RECORDED] * (not peers.kenlm)
    return Table(title, [Column("Written as"), *_TIMES], rows, notes)


def _automaton_command(text: Path, scratch: Path) -> list:
    return [sys.executable, "-m", "benchmarks.automaton", text, scratch / "automaton"]


def pipeline_table(data: Path, scratch: Path) -> Table:
    rows = []
    for name in SETS:
        folder, out = data / "baseline" / name, scratch / "pipeline"
        shutil.rmtree(out, ignore_errors=True)
        ours = _run(folder, out, {system: ["preset='moses'"] for system in ("phrase", "hiero")})
        peer = peer_cell(None, _RECORDED["pipeline"][name])
        bleu = [_test_bleu(folder, out, system) for system in ("phrase", "hiero")]
        rows.append([name, ours, peer, peer.value / ours, *bleu])
    columns = [Column("Set"), *_TIMES, Column("phrase", ".2f"), Column("hiero", ".2f")]
    return Table("Raw text to scored output, CPU seconds and test BLEU", columns, rows, [RECORDED])


def _run(data: Path, out: Path, systems: dict[str, list[str]], *options: str) -> float:
    command = [CAMPAIGN, "run", "cwmt2013", "--data", data, "--task", "ce-news", "--out", out]
    for name, settings in systems.items():
        command += ["--system", name, *(f"--set=systems.{name}.{each}" for each in settings)]
    return timed([*command, *options]).seconds


def _test_bleu(data: Path, out: Path, system: str) -> float:
    output = list(read_lines(out / "outputs" / "ce-news" / "test" / f"{system}.txt"))
    reference = list(read_lines(data / "ce-news" / "test-ref.txt"))
    return sacrebleu.corpus_bleu(output, [reference], lowercase=True, force=True).score


def _write(path: Path, lines) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
