from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from campaign.tables import Cell, Column, Table, show, terminal


def test_layout():
    columns = [Column("System"), Column("TER", ".2f", "lower")]
    table = Table("Test", columns, [["北京大学", Cell(0.5, "*")], ["b", 0.25], ["c", None]])
    assert terminal.render(table).splitlines() == [
        "Test",
        "System      TER",
        "---------------",
        "北京大学  0.50*",
        "b         0.25",
        "c            -",
        "",
        "Lower is better for TER.",
    ]


def test_eleven_metrics_fit_eighty_columns_whole(results, names):
    text = terminal.render(results, 80)
    assert max(map(cell_len, text.splitlines())) <= 80
    assert all(column.title in text.split() for column in results.columns)
    assert all(text.count(f"\n{name} ") == 2 for name in names)
    assert text.count("0.4700") == 10


def test_a_terminal_gets_arrows_and_bold(results):
    text = Text.from_ansi(terminal.render(results, 80, styled=True))
    bold = [text.plain[span.start : span.end].strip() for span in text.spans if span.style.bold]
    assert {"TER↓", "GTM↑"} <= set(bold)
    assert (bold.count("0.4700"), bold.count("0.4000"), bold.count("0.4100")) == (7, 3, 0)


def test_a_signature_breaks_between_its_fields():
    table = Table("", [Column("x")], [], ["BLEU: case:mixed|tok:13a|version:1"])
    assert terminal.render(table, 20).endswith("BLEU: case:mixed|\ntok:13a|version:1\n")


def test_piped_output_is_plain(capsys):
    show(Table("", [Column("x"), Column("y", "d", "higher")], [["\x1b[31mred", 1], ["b", 2]]))
    out = capsys.readouterr().out
    assert out.isascii()
    assert "\x1b" not in out


@given(st.text("ab 中[\n\x1b", max_size=200), st.integers(40, 120))
def test_any_name_fits(name, width):
    table = Table(name, [Column("System"), Column(name, ".4f")], [[name, 0.5]], [name])
    assert max(map(cell_len, terminal.render(table, width).splitlines())) <= width
