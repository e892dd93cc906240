import shutil

import pytest

from campaign.report.model import Comparison, Entrant
from metrics import Protocol, Scorer
from sgm import Document, Segment, SegmentSet, line_up


@pytest.fixture(scope="session")
def compare():
    """Makes a comparison from each segment's references, and outputs by system."""

    def make(references, outputs, language="en", metrics=("BLEU2", "mWER"), sources=None):
        documents = [Document("first", "news"), Document("second", "blog")]
        segments = [Segment(documents[n % 2], str(n + 1), "", n) for n in range(len(references))]
        frame = SegmentSet("ref.xml", "ref", tuple(segments))
        test_set = line_up([], frame)._replace(sources=sources, references=references)
        protocol = Protocol("cwmt", language)
        scorer = Scorer(references, protocol, metrics)
        entrants = [Entrant(name, texts, scorer.score(texts)) for name, texts in outputs.items()]
        return Comparison("test", test_set, protocol, entrants, scorer.signatures)

    return make


@pytest.fixture(scope="session")
def boats(compare):
    """Two references a segment. `good` is better on the first two segments, `poor` on the third."""
    references = [
        ["The red boat sails.", "A red ship sails."],
        ["We like the red boat.", "We love the red ship."],
        ["It rains today.", "Today it is raining."],
        ["Good night.", "Sleep well."],
    ]
    outputs = {
        "poor": ["The blue car sails.", "We like a car.", "It rains today.", "Good evening."],
        "good": ["The red ship sails.", "We like the red ship.", "It rains now.", "Good evening."],
    }
    return compare(
        references, outputs, sources=["红船起航。", "我们喜欢红船。", "今天下雨。", "晚安。"]
    )


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium")
    if not path:
        pytest.skip("needs chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. The test fails if it logs anything or asks for another address."""
    page = browser.new_page()
    file = tmp_path / "report.html"
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith((file.as_uri(), "blob:")) or faults.append(r.url))

    def open_page(html, address=""):
        file.write_text(html, encoding="utf-8")
        page.goto(f"{file.as_uri()}#{address}")
        return page

    yield open_page
    page.close()
    assert not faults
