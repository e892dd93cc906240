"""`python -m benchmarks.scale`: what generated corpora of several sizes cost."""

import json
import subprocess
import sys
from pathlib import Path

import typer

from benchmarks.timing import CAMPAIGN, Command
from campaign.execution.meter import Meter
from campaign.tables import Column, Table, show

MONOLINGUAL_WORDS_PER_PAIR = 47
app = typer.Typer(add_completion=False)


@app.command()
def run(folder: Path, pairs: list[int], dev: int = 0) -> None:
    """Each step of both systems, from raw text to a decoded set. FOLDER keeps finished work.

    With --dev, the systems are tuned on so many segments.
    """
    costs, columns = [_costs(folder, size, dev) for size in pairs], [Column("Step")]
    for size in pairs:
        columns += [Column(f"{size:,}: s", ",.0f"), Column("GB", ".1f"), Column("Disk", ".2f")]
    steps = [step for step, (seconds, *_) in costs[-1].items() if seconds >= 1]
    rows = [[step, *(value for each in costs for value in each[step])] for step in steps]
    title = "CPU seconds, peak memory and GB on disk, by the number of pairs"
    show(Table(title, columns, rows), format="markdown")


@app.command()
def lm(folder: Path, words: list[int]) -> None:
    """`campaign lm` with its default budget. It says on standard error what it prunes."""
    rows = []
    for size in words:
        text = _generate(folder, 0, size) / "monolingual/text.en"
        with Meter(folder / "status") as meter:
            _call([CAMPAIGN, "lm", text])
        rows.append([size, meter.cost.cpu_seconds, meter.cost.peak_memory / 1e9])
    columns = [Column("Words", ",d"), Column("CPU seconds", ",.0f"), Column("Peak GB", ".1f")]
    show(Table("A 5-gram model, from text to ARPA", columns, rows), format="markdown")


def _costs(folder: Path, pairs: int, dev: int) -> dict[str, tuple[float, float, float]]:
    data = _generate(folder, pairs, MONOLINGUAL_WORDS_PER_PAIR * pairs, dev)
    out, definition = folder / f"run-{pairs}", Path(__file__).with_suffix(".toml")
    tuned = [f"--set=systems.{name}.tuning.method=risk" for name in ("phrase", "hiero") if dev]
    _call([CAMPAIGN, "run", definition, "--data", data, "--out", out, *tuned])
    costs = {}
    for step in json.loads((out / "results.json").read_bytes())["steps"]:
        disk = sum(path.stat().st_size for path in (out / "steps" / step["name"]).rglob("*"))
        label = step["title"].removeprefix("ce-news: ")
        costs[label] = step["cpu_seconds"], step["peak_memory"] / 1e9, disk / 1e9
    seconds, peaks, disks = zip(*costs.values(), strict=True)
    return costs | {"all steps": (sum(seconds), max(peaks), sum(disks))}


def _generate(folder: Path, pairs: int, words: int, dev: int = 0) -> Path:
    """In a process of its own, whose memory is then free again."""
    data = folder / f"data-{pairs}-{words}-{dev}"
    if not data.exists():
        sizes = ["--pairs", pairs, "--words", words, "--dev", dev]
        _call([sys.executable, "-m", "benchmarks.generate", folder / "draft", *sizes])
        (folder / "draft").rename(data)
    return data


def _call(command: Command) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    app()
