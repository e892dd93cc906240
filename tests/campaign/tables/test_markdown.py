import lxml.html
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaign.tables import Column, Table, render


def parse(table):
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    return lxml.html.fromstring(markdown.render(render(table, "markdown")))


def test_names_marks_and_best_values(results, names):
    page = parse(results)
    assert [cell.text_content() for cell in page.xpath("//td[1]")] == names
    assert page.xpath("//tr[last()]/td[2]")[0].text_content() == "0.2700* [0.1000, 0.3000]"
    assert page.xpath("//td[2]/strong/text()") == ["0.2700"]
    assert page.xpath("//th[last()]/text()") == ["TER ↓"]


@given(st.text("a1 \\`*_[]()<>|~&#;!-+=.中", min_size=1).map(str.strip).filter(bool))
def test_any_text_reads_back(text):
    page = parse(Table(text, [Column(text)], [[text]], [text]))
    assert [node.text for node in page.xpath("//h3|//th|//td|//p")] == [text] * 4
