import re
from pathlib import Path

from systems.statistical.system import Phrase
from systems.step import Settings


def test_the_manual_lists_every_setting_and_no_other():
    manual = (Path(__file__).parents[3] / "docs" / "systems.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE)
    settings = set()
    for name, value in Phrase():
        nested = isinstance(value, Settings) and name != "text"
        settings |= {f"{name}.{key}" for key, _ in value} if nested else {name}
    assert {key for row in rows for key in re.findall("`(.*?)`", row)} == settings
