import pytest

from campaign.tables import Cell, Column, Table


@pytest.fixture
def names():
    """System names that mean something in one format or another."""
    return [
        "</script>",
        "[bold]",
        "50%_a&b",
        "a|b",
        "=1+1",
        "*x* _y_ `z` \\",
        "{#$^~}--",
        "北京大学",
    ]


@pytest.fixture
def results(names):
    """All eleven CWMT columns. The last system is best where higher is better."""
    higher = ["BLEU5-SBP", "BLEU5", "BLEU6", "NIST6", "NIST7", "GTM", "ICT", "METEOR"]
    columns = [
        Column("System"),
        *(Column(metric, ".4f", "higher") for metric in higher),
        *(Column(metric, ".4f", "lower") for metric in ("mWER", "mPER", "TER")),
    ]
    rows = [
        [name, Cell(0.2 + n / 100, "*" * (n % 3), (0.1, 0.3)), *[0.4 + n / 100] * 10]
        for n, name in enumerate(names)
    ]
    return Table("Results for 100% of <b>", columns, rows, ["* p < 0.05"])
