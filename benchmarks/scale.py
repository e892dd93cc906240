"""`python -m benchmarks.scale`: what generated corpora of several sizes cost."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import typer

from benchmarks.timing import CAMPAIGN, Command
from campaign.execution.meter import Meter
from campaign.execution.store import Store
from campaign.tables import Column, Table, show

MONOLINGUAL_WORDS_PER_PAIR = 47
app = typer.Typer(add_completion=False)


@app.command()
def run(folder: Path, pairs: list[int]) -> None:
    """Each step of both systems, from raw text to a decoded set. FOLDER keeps finished work."""
    rows, columns = defaultdict(list), [Column("Step")]
    for size in pairs:
        words = MONOLINGUAL_WORDS_PER_PAIR * size
        data, out = _generate(folder, size, words), folder / f"run-{size}"
        _call([CAMPAIGN, "run", Path(__file__).with_suffix(".toml"), "--data", data, "--out", out])
        steps = {record.name: record for record in Store(out / "steps").records()}
        for step in json.loads((out / "results.json").read_bytes())["steps"]:
            record = steps[step["name"]]
            disk = sum((out / "steps" / record.name / file).stat().st_size for file in record.files)
            cost = [record.cost.cpu_seconds, record.cost.peak_memory / 1e9, disk / 1e9]
            rows[record.title.removeprefix("ce-news: ")] += cost
        columns += [Column(f"{size:,}: s", ",.0f"), Column("GB", ".1f"), Column("Disk", ".2f")]
    title = "CPU seconds, peak memory and GB on disk, by the number of pairs"
    show(Table(title, columns, [[step, *costs] for step, costs in rows.items()]), format="markdown")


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


def _generate(folder: Path, pairs: int, words: int) -> Path:
    """In a process of its own, whose memory is then free again."""
    data = folder / f"data-{pairs}-{words}"
    if not data.exists():
        sizes = ["--pairs", pairs, "--words", words, "--dev", 0]
        _call([sys.executable, "-m", "benchmarks.generate", folder / "draft", *sizes])
        (folder / "draft").rename(data)
    return data


def _call(command: Command) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    app()
