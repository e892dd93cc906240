import pytest

from sgm import InputError, read_source
from systems.external.file import OutputFile
from systems.kind import OUTPUT, Task, Text
from systems.step import Origin, Work

SET = (
    '<{0}set><doc docid="d" sysid="s"><seg id="{1}">{2}</seg><seg id="{3}">{4}</seg></doc></{0}set>'
)


@pytest.fixture
def enter(tmp_path):
    (tmp_path / "source.xml").write_text(SET.format("src", 1, "one", 2, "two"))
    text = Text("test", ("one", "two"), frame=read_source(tmp_path / "source.xml"))

    def enter(content, encoding="utf-8"):
        if content:
            (tmp_path / "ec.test").write_bytes(content.encode(encoding))
        system = OutputFile.model_validate(
            {"path": "{task}.{set}"}, context=Origin(tmp_path, encoding)
        )
        step = system.output(Task("ec", "en", "zh", "cwmt", "BLEU5"), text)
        step.function(Work(tmp_path), **step.arguments)
        return (tmp_path / OUTPUT).read_bytes().decode()

    return enter


def test_a_submission_is_matched_by_id(enter):
    assert enter(SET.format("tst", 2, "二", 1, "一")) == "一\n二\n"


def test_plain_text_is_read_in_the_campaigns_encoding(enter):
    assert enter("一\r\n二", "gb18030") == "一\n二\n"


@pytest.mark.parametrize(
    ("content", "message"), [(None, "limit the system with `sets`"), ("一\n", "has 1 line but")]
)
def test_a_missing_or_short_file_is_refused(enter, content, message):
    with pytest.raises(InputError, match=message):
        enter(content)
