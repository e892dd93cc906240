"""The search of `campaign decode`, beside Moses2 on the same models.

Moses2's search time is that of a run less that of a run without input. Each side gets the input
several times over, and the best of the repeats counts.
"""

import re
from pathlib import Path
from statistics import mean

from benchmarks.timing import CAMPAIGN, RECORDED, peer_cell, timed
from campaign.tables import Column, Table
from sgm import read_lines

_MOSES = {
    "phrase": ("cube400", ("-search-algorithm", 1, "-cube-pruning-pop-limit", 400)),
    "hiero": ("pop200", ("-cube-pruning-pop-limit", 200)),
}
_RECORDED = {"phrase": {"spoken": 3550, "news": 2440}, "hiero": {"spoken": 1630, "news": 450}}
_COPIES = {"phrase": 4, "hiero": 1}


def search_table(data: Path, scratch: Path, moses2: Path | None, repeats: int) -> Table:
    rows = [
        [kind, name, *_compare(data / "moses" / name / kind, scratch, moses2, repeats)]
        for kind in _MOSES
        for name in ("spoken", "news")
    ]
    columns = [Column("Model"), Column("Set"), Column("Ours", ",.0f"), Column("Moses2", ",.0f")]
    columns += [Column("Ratio", ".1f"), Column("Score", "+.4f"), Column("2 threads", ".2f")]
    notes = ["Score is the mean model score less Moses's. 2 threads is the speed-up over one."]
    return Table("Source words a CPU second", columns, rows, notes + [RECORDED] * (not moses2))


def _compare(model: Path, scratch: Path, moses2: Path | None, repeats: int) -> list:
    kind, text, best = model.name, scratch / "input", scratch / "best"
    text.write_bytes((model / "input.zh").read_bytes() * _COPIES[kind])
    words, (stored, options) = len(text.read_bytes().split()), _MOSES[kind]

    def ours(jobs: int) -> tuple[float, float]:
        """The CPU and the wall time of the search."""
        command = [CAMPAIGN, "decode", model / "moses.ini", "--nbest", 1, "--jobs", jobs]
        report = timed(command, text, best).errors
        return tuple(
            map(float, re.search(r"Search took (\S+) s of CPU in (\S+) s", report).groups())
        )

    def theirs(source: Path | None) -> float:
        command = [moses2, "-f", "moses.ini", *options, "-threads", 1]
        return min(timed(command, source, cwd=model).seconds for _ in range(repeats))

    seconds, one = min(ours(1) for _ in range(repeats))
    two = min(ours(2)[1] for _ in range(repeats))
    peer = peer_cell(
        moses2 and words / (theirs(text) - theirs(None)), _RECORDED[kind][model.parent.name]
    )
    gap = _mean_score(best) - _mean_score(model / f"moses.{stored}.1best")
    return [words / seconds, peer, words / seconds / peer.value, gap, one / two]


def _mean_score(nbest: Path) -> float:
    return mean(float(line.rpartition("|||")[2]) for line in read_lines(nbest))
