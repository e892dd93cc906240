"""The page of a run, from results like those that a run stores."""

from itertools import product

import lxml.html
import pytest

from campaign.report.run import ScoredSet, run_page
from campaign.results import Results

SIZE = {"sentences": 900, "words": 7200, "vocabulary": 850}
FACTS = {
    "curve": [0.18, 0.21, 0.22],
    "weights": {"lm": 0.5, "word penalty": -1.25},
    "corpus": {"source": SIZE, "target": SIZE},
    "cleaning": {"duplicate": 17},
}


def system(name, role, kind="phrase", **settings):
    facts = FACTS if kind == "phrase" else {}
    fields = {"name": name, "kind": kind, "role": role, "settings": settings, "facts": facts}
    return fields | {"description": "", "steps": []}


def output(name, submission=None):
    fields = {"task": "ce", "set": "test", "system": name, "scores": {}, "submission": submission}
    return fields | {"output": f"{name}.txt", "step": "steps/0", "decoding_seconds": 1}


def grid():
    rows = []
    for n, point in enumerate(product(["10", "30"], ["100", "300"])):
        gain = {"score": 0.2 + n / 100, "spread": None, "gain": n / 100, "relative": n / 20}
        gain |= {"interval": (n / 100 - 0.015, n / 100 + 0.015), "p": 0.2 if n < 2 else 0.02}
        row = {"label": str(n), "systems": ["good"], "baseline": "0" if n else None, "point": point}
        rows.append(row | {"gains": {"BLEU2": gain}, "decoding_seconds": 1})
    study = {"name": "pruning", "title": "Pruning", "task": "ce", "set": "test", "rows": rows}
    return study | {"axes": ["options", "stack"], "signatures": {"BLEU2": "case:mixed"}}


@pytest.fixture(scope="module")
def html(boats, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    poor, good = boats.entrants
    entrants = {"poor": poor, "good": good, "trigram": good}
    for name, entrant in entrants.items():
        (folder / f"{name}.txt").write_text("\n".join(entrant.outputs))
    task = {"id": "ce", "source_language": "zh", "target_language": "en", "protocol": "cwmt"}
    task["metric"] = "BLEU2"
    task["sets"] = [
        {"name": "test", "segments": 4, "references": 2, "signatures": boats.signatures}
    ]
    task["systems"] = [
        system("good", "primary", lm={"order": 5}, stack=100),
        system("poor", "contrast", "command", command=[str(folder / "mt"), "--key", "sesame"]),
        system("trigram", "variant", lm={"order": 3}, stack=100),
    ]
    cost = {"seconds": 2, "cpu_seconds": 3, "peak_memory": 2**27, "machine": "a laptop"}
    results = Results(
        campaign="demo",
        title="Demo",
        note="Sample data.",
        versions={"numpy": "2.2"},
        results=[output("poor"), output("good", "submissions/ce #1.xml"), output("trigram")],
        tasks=[task],
        studies=[grid()],
        rankings=[],
        failures=[{"task": "ce", "system": "neural", "error": "bad key sesame"}],
        steps=[{"name": "0", "title": "align words", **cost}],
    )
    scores = {name: entrant.results for name, entrant in entrants.items()}
    scored = ScoredSet("ce", "test", boats.test_set, boats.protocol, scores)
    return run_page(results, folder, [scored])


@pytest.fixture(scope="module")
def texts(html):
    page = lxml.html.fromstring(html)
    return lambda path: [" ".join(node.text_content().split()) for node in page.xpath(path)]


def test_the_glance_has_the_note_failures_and_submissions(html, texts):
    assert texts("//body/header/p") == ["Sample data."]
    assert texts("//*[@class='card failures']/p")[0] == "ce, neural"
    assert 'href="./submissions/ce%20%231.xml"' in html


def test_a_variant_is_not_ranked_but_can_be_compared(html, texts, visit):
    assert texts("//*[@class='chart ranking']/*[@class='label']") == ["1good primary", "2poor"]
    page = visit(html, "view=pair")
    page.select_option("#b", label="trigram")
    page.get_by_text("4 tied").wait_for()


def test_a_grid_has_gains_and_a_heat_map(texts):
    assert texts("//*[@class='chart gains']/*[@class='label' or @class='number']") == [
        *("10 · 300", "+0.0100", "30 · 100", "+0.0200*", "30 · 300", "+0.0300*")
    ]
    assert texts("//*[@class='heat']//tr") == [
        "options stack = 100 ↑ stack = 300 ↑",
        "10 0.2000 0.2100",
        "30 0.2200 0.2300",
    ]


def test_why_has_the_curve_and_weights(texts):
    assert texts("//*[@id='why']//h3") == ["ce, good", "ce, trigram"]
    assert len(texts("//details[1]//*[@class='curve']/i")) == 3
    assert texts("//details[1]//*[@class='number']") == ["0.5000", "-1.2500"]


@pytest.mark.parametrize(
    "row",
    [
        "ce parallel zh 900 7,200 850 8.0",
        "ce parallel 17",
        "lm.order = 3",
        'command = ["mt", "…"]',
        "align words 2.0 3.0 128",
        "numpy 2.2",
    ],
)
def test_how_it_was_made(texts, row):
    assert row in texts("//*[@id='made']//*[self::tr or self::li]")


def test_arguments_and_errors_stay_private(html):
    assert "sesame" not in html
