"""How long the report takes to write, to open and to answer: `python -m benchmarks.report`."""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from campaign.report.model import Comparison, Entrant
from campaign.report.page import comparison_page
from metrics import Protocol, Scorer
from sgm import read_evaluation_set, read_outputs

SYSTEMS = 15
SEGMENTS = 3000
REPEATS = 3

ACTIONS: dict[str, Callable[[Page], object]] = {
    "side by side": lambda page: page.click("text=Side by side"),
    "another pair": lambda page: page.select_option("#b", index=7),
    "search": lambda page: page.fill("#query", "the"),
    "n-grams": lambda page: page.click("text=N-grams"),
    "4-grams": lambda page: page.select_option("#length", "4"),
    "breakdowns": lambda page: page.click("text=Breakdowns"),
}
_DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def make_comparison(folder: Path) -> Comparison:
    """The set, repeated to length. Each system garbles a different share of the real output."""
    test_set = read_evaluation_set([folder / "ref.sgm"], folder / "src.sgm")
    output = test_set.match(read_outputs(folder / "tst.sgm")[0])
    numbers = list(islice(cycle(range(len(output))), SEGMENTS))
    test_set = test_set._replace(
        frame=test_set.frame._replace(segments=tuple(test_set.segments[n] for n in numbers)),
        sources=test_set.sources and tuple(test_set.sources[n] for n in numbers),
        references=tuple(test_set.references[n] for n in numbers),
    )
    protocol = Protocol("cwmt", test_set.target_language)
    scorer, chance = Scorer(test_set.references, protocol), random.Random(1)

    def garble(words: list[str], share: float) -> str:
        return " ".join(chance.choice(words) if chance.random() < share else w for w in words)

    entrants = []
    for system in range(SYSTEMS):
        texts = [garble(output[n].split(), 0.2 + system / 100) for n in numbers]
        entrants.append(Entrant(f"system {system}", texts, scorer.score(texts)))
    return Comparison(folder.name, test_set, protocol, entrants, scorer.signatures)


def use(page: Page, file: Path) -> dict[str, float]:
    """The seconds from each action until its result is on the screen."""
    seconds = {}
    opening: dict[str, Callable[[Page], object]] = {"open": lambda page: page.goto(file.as_uri())}
    for name, action in (opening | ACTIONS).items():
        start = time.perf_counter()
        action(page)
        page.evaluate(_DRAWN)
        page.wait_for_selector("#pair:not([aria-busy=true])", state="attached")
        page.evaluate(_DRAWN)
        seconds[name] = time.perf_counter() - start
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with src.sgm, ref.sgm and tst.sgm")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    options = parser.parse_args()
    comparison = make_comparison(options.folder)
    start = time.process_time()
    html = comparison_page(comparison).encode()
    print(f"write: {time.process_time() - start:.2f} s of CPU, {len(html) / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (file := Path(folder, "report.html")).write_bytes(html)
        browser = playwright.chromium.launch(executable_path=options.chromium)
        runs = [use(browser.new_page(), file) for _ in range(REPEATS)]
    for name in runs[0]:
        print(f"{name}: {statistics.median(run[name] for run in runs):.2f} s")


if __name__ == "__main__":
    main()
