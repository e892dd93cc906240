"""The manual's tables of keys against the models that read them."""

import re
import tomllib
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from pydantic_core import to_jsonable_python

from campaign.definition import schema
from campaign.definition.campaign import read_campaign
from systems.external.command import Command
from systems.external.file import OutputFile
from systems.step import Settings
from systems.text.segmenter.settings import SegmenterSettings
from systems.text.settings import CleaningSettings, TextSettings

DOCS = Path(__file__).parents[3] / "docs"


def fields(model, but=(), prefix=""):
    return {prefix + key: field for key, field in model.model_fields.items() if key not in but}


RULES = fields(schema.Rules)
TABLES = {
    "campaigns.md": [
        fields(schema.CampaignFile, but=RULES),
        RULES,
        fields(schema.TaskTable, but=RULES),
        fields(schema.SystemTable) | {"extends": None},
        fields(Command),
        fields(OutputFile),
        *map(fields, (schema.StudyTable, schema.RankingTable, schema.Factor, schema.SampleTable)),
    ],
    "text.md": [fields(TextSettings, ["cleaning"]) | fields(CleaningSettings, prefix="cleaning.")],
    "segmenter.md": [fields(SegmenterSettings)],
}
"""For each page, the keys of its tables in their order."""
INHERITED = [OutputFile.model_fields["encoding"], Command.model_fields["folder"]]
"""Their defaults come from the campaign file."""


def tables(page):
    """For each table of keys, the default and the meaning of each key."""
    text = (DOCS / page).read_text("utf-8")
    for table in re.findall(r"(?m)^\| Key.*\n.*\n((?:\|.*\n)+)", text):
        rows = [[cell.strip() for cell in row.split("|")[1:4]] for row in table.splitlines()]
        yield {key: rest for keys, *rest in rows for key in re.findall("`(.*?)`", keys)}


def entries(page):
    for table, keys in zip(tables(page), TABLES[page], strict=True):
        yield from ((key, field, *table[key]) for key, field in keys.items() if field)


def choices(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for inner in get_args(annotation) for choice in choices(inner)]


@pytest.mark.parametrize("page", TABLES)
def test_each_table_has_its_keys_and_no_others(page):
    assert list(map(set, tables(page))) == list(map(set, TABLES[page]))


@pytest.mark.parametrize("page", TABLES)
def test_defaults_are_true(page):
    for key, field, stated, _ in entries(page):
        assert (stated == "required") == field.is_required(), key
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        worked_out = isinstance(default, Settings) or any(field is each for each in INHERITED)
        if worked_out or default in (None, "", (), {}):
            assert not stated.startswith("`"), key
        else:
            assert tomllib.loads(f"it = {stated.strip('`')}")["it"] == to_jsonable_python(default)


@pytest.mark.parametrize("page", TABLES)
def test_every_choice_is_named(page):
    for key, field, *cells in entries(page):
        assert set(choices(field.annotation)) <= set(re.findall(r"\w+", " ".join(cells))), key


def test_the_examples_make_a_campaign(tmp_path):
    blocks = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / "campaigns.md").read_text("utf-8"))
    examples = [block for block in blocks if "entry-points" not in block]
    path = tmp_path / "campaign.toml"
    path.write_text("\n".join([*examples, '[systems.hiero]\nkind = "hiero"']), "utf-8")
    studies = read_campaign(str(path)).tasks["ce-news"].studies
    assert [len(study.rows) for study in studies] == [3, 6]
