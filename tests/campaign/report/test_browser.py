"""The page as a reader uses it."""

import json
from dataclasses import replace

import pytest

from campaign.report.model import Report
from campaign.report.page import comparison_page, render

expect = pytest.importorskip("playwright.sync_api").expect

AWKWARD = ["</script>", "[bold]", "50%_a&b", "a|b", "=1+1", "<!--<img src=x>", "{{ 1 }}\"'"]


def cells(page, selector, count):
    rows = page.locator(f"{selector} tbody tr")
    expect(rows).to_have_count(count)
    return [row.locator("th, td").all_inner_texts() for row in rows.all()]


def test_a_cell_of_the_matrix_opens_its_pair_and_back_returns(visit, boats):
    page = visit(comparison_page(boats))
    page.locator(".matrix tbody tr").nth(1).get_by_role("link").click()
    expect(page.locator("#standing b")).to_have_text(["poor", "good"])
    expect(page.locator("#wins span")).to_have_text(["1 better", "1 tied", "2 better"])
    expect(page.locator(".matrix")).to_be_hidden()
    page.click("#swap")
    expect(page.locator("#standing b")).to_have_text(["good", "poor"])
    page.go_back()
    page.go_back()
    expect(page.locator(".matrix")).to_be_visible()


@pytest.mark.parametrize("metric", ["BLEU2", "mWER"])
def test_segments_sort_by_lead_whichever_way_the_metric_points(visit, boats, metric):
    page = visit(comparison_page(boats), "view=pair")
    page.select_option("#metric", label=metric)
    expect(page.locator("#standing")).to_contain_text(metric)
    names = page.locator(".segment header small")
    expect(names.last).to_have_text("first · #3")
    page.select_option("#order", label="Best for poor first")
    expect(names.first).to_have_text("first · #3")
    page.select_option("#order", "apart")
    expect(names.last).to_have_text("second · #4")


@pytest.mark.parametrize(
    ("query", "found"), [("下雨", "下雨"), ("SLEEP", "Sleep"), ("blue c", "blue c")]
)
def test_search_covers_sources_references_and_outputs(visit, boats, query, found):
    page = visit(comparison_page(boats), "view=pair")
    page.locator("#query").press_sequentially(query)
    expect(page.locator("#count")).to_have_text("1 of 4 segments")
    expect(page.locator(".found")).to_have_text([found])


def test_marks_use_every_reference(visit, boats):
    page = visit(comparison_page(boats), "view=pair&order=text")
    first, last = page.locator(".segment").first, page.locator(".segment").last
    expect(first.locator("dt")).to_have_text(
        ["Source", "Reference 1", "Reference 2", "good", "poor"]
    )
    expect(first.locator(".differs:not(.unmatched)")).to_have_text(["red ship"])
    expect(first.locator(".differs.unmatched")).to_have_text(["blue car"])
    expect(last.locator(".unmatched:not(.differs)")).to_have_text(["evening", "evening"])


def test_chinese_is_marked_by_character_in_the_text_as_written(visit, compare):
    outputs = {"a": ["ＯＫ，今天天气很好"], "b": ["ＯＫ，今天天气不好"]}
    page = visit(comparison_page(compare([["ok,今天天气很好"]], outputs, "zh")), "view=pair")
    expect(page.locator("dd")).to_have_text(["ok,今天天气很好", *outputs["a"], *outputs["b"]])
    expect(page.locator("dd span")).to_have_text(["很", "不"])


def test_a_repeated_word_matches_only_as_often_as_one_reference_has_it(visit, compare):
    comparison = compare([["go go on", "go home"]], {"a": ["go go go"], "b": ["go go"]})
    page = visit(comparison_page(comparison), "view=pair")
    expect(page.locator("dd .unmatched")).to_have_text(["go"])


def test_an_ngram_leads_to_its_segments(visit, boats):
    page = visit(comparison_page(boats), "view=pair")
    page.get_by_role("link", name="N-grams").click()
    page.select_option("#length", "2")
    expect(page.locator("#leads button").first).to_have_text("red ship")
    assert cells(page, "#leads .card:first-child", 6)[0] == ["red ship", "2", "0", "+2"]
    page.get_by_role("button", name="red ship").click()
    expect(page.locator("#count")).to_have_text("2 of 4 segments")
    page.click("#ngram")
    expect(page.locator("#count")).to_have_text("4 of 4 segments")


def test_breakdowns_are_the_metric_on_each_part(visit, boats):
    page = visit(comparison_page(boats), "view=pair&part=breakdowns")
    poor, good = (f"{each.results['BLEU2'].of([1, 3]).score:.4f}" for each in boats.entrants)
    for title, name in [("by genre", "blog"), ("by document", "second")]:
        assert cells(page, f".card:has-text('{title}')", 2)[0][:5] == [name, "2", "", good, poor]


def test_accuracy_by_frequency(visit, compare):
    comparison = compare([["a b c", "a x y z"]], {"one": ["a b x"], "two": ["b q"]})
    page = visit(comparison_page(comparison), "view=pair&part=breakdowns")
    rare, common = cells(page, ".card:has-text('word frequency')", 2)
    # Both have only right rare words, and cover half of those in the first reference.
    assert rare[:5] == ["1", "5", "", "0.6667", "0.6667"]
    assert common[:5] == ["2", "2", "", "1.0000", "0.0000"]


def test_segments_come_a_page_at_a_time(visit, compare):
    page = visit(comparison_page(compare([["a b"]] * 30, {"only": [""] * 30})), "view=pair")
    expect(page.locator(".segment")).to_have_count(25)
    page.click("#more")
    expect(page.locator(".segment")).to_have_count(30)
    expect(page.locator("#more")).to_be_hidden()


def test_a_whole_talk_is_marked_without_regard_to_order(visit, compare):
    words = [f"w{n}" for n in range(1500)]
    outputs = {"a": [" ".join(words)], "b": [" ".join(["odd", *reversed(words)])]}
    page = visit(comparison_page(compare([outputs["a"]], outputs)), "view=pair")
    expect(page.locator("dd .differs")).to_have_text(["odd"])


def test_a_run_with_only_blind_sets_has_nothing_side_by_side(visit):
    page = visit(render(Report("Blind", [], versions={})))
    expect(page.get_by_role("link")).to_have_text(["At a glance", "How it was made"])


def test_text_stays_text(visit, compare):
    outputs = dict.fromkeys(AWKWARD, AWKWARD)
    comparison = compare([[text] for text in AWKWARD], outputs, sources=AWKWARD)
    page = visit(comparison_page(replace(comparison, title=AWKWARD[0], notes=AWKWARD)))
    expect(page.locator(".ranking .label")).to_have_text([f"1{name}" for name in AWKWARD])
    page.get_by_role("link", name="Side by side").click()
    expect(page.locator("#a option")).to_have_text(AWKWARD)
    expect(page.locator("dd")).to_have_text([text for text in AWKWARD for _ in range(4)])
    page.fill("#query", "%_a&")
    expect(page.locator("#count")).to_have_text("1 of 7 segments")


def test_a_derivation_is_a_tree_of_rules(visit, compare, tmp_path):
    rules = [
        {"span": [0, 3], "source": "[1] 的 [2]", "target": "[2] of [1]", "depth": 0},
        {"span": [2, 3], "source": "船", "target": "<b>boat", "depth": 1},
        {"span": [0, 1], "source": "甲", "target": "甲", "depth": 1},
        {"span": [3, 4], "source": "。", "target": ".", "depth": 0},
    ]
    derivation = {"source": ["甲", "的", "船", "。"], "unknown": [0], "score": -2.5, "rules": rules}
    (path := tmp_path / "derivations.jsonl").write_text(json.dumps(derivation) + "\n")
    comparison = compare([["a boat"]], {"hiero": ["a boat"], "other": ["a"]})
    hiero, other = comparison.entrants
    entrants = [other, replace(hiero, derivations=path)]
    page = visit(comparison_page(replace(comparison, entrants=entrants)), "view=pair")
    expect(page.locator(".segment summary")).to_have_text(["How hiero built this"])
    page.click(".segment summary")
    expect(page.locator(".rule span")).to_have_text(["<b>boat", "of", "甲", "."])
    expect(page.locator(".rule .rule small")).to_have_text(["船", "甲"])
    expect(page.locator(".unknown")).to_have_text(["甲"])
    page.locator(".rule .rule").first.hover()
    expect(page.locator(".covered")).to_have_text(["船"])
    page.get_by_role("link", name="Why").click()
    assert cells(page, "#why", 1) == [["hiero", "1", "25.0%", "甲 (1)"]]


@pytest.mark.parametrize("address", ["view=glance", "view=made", "view=pair&part=breakdowns"])
def test_nothing_sticks_out_of_a_narrow_window(visit, boats, address):
    entrants = [replace(each, name=each.name * 20) for each in boats.entrants]
    page = visit(comparison_page(replace(boats, entrants=entrants)), address)
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator("table:visible").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
