import pytest

from sgm.check import check_bytes, check_submission
from sgm.reader import parse_sets
from sgm.submission import format_submission

(SOURCE,) = parse_sets(
    """<?xml version="1.0"?><srcset setid="t" srclang="zh" trglang="en"><DOC docid="news">
    <seg id="6">一</seg><seg id="7">二</seg><seg id="8">三</seg></DOC></srcset>""",
    "src.xml",
    pytest.fail,
)
DESCRIPTION = "Phrase-based, supplied data only; one four-core machine, twelve minutes."


def submission(dialect="cwmt"):
    texts = ["One", "Two", "Three"]
    return format_submission(
        SOURCE, texts, site="lab", sysid="toy", description=DESCRIPTION, dialect=dialect
    )


def check(text, dialect=None):
    return check_bytes(text.encode(errors="surrogateescape"), "sub", SOURCE, dialect)


@pytest.mark.parametrize("text", [submission(), "\ufeff" + submission().replace("\n", "\r\n")])
def test_sound_submission(text):
    assert check(text) == ("sub", [], [])


@pytest.mark.parametrize(
    ("dialect", "old", "new", "line", "message"),
    [
        ("cwmt", "UTF-8", "utf-8", 1, "line 1 must be"),
        ("cwmt", "UTF-8", "UTF-16", 1, "declares another encoding"),
        ("cwmt", 'setid="t" srclang="zh"', 'srclang="zh" setid="t"', 2, "line 2 must be"),
        ("cwmt", 'trglang="en"', 'trglang="de"', 2, "the source's is 'en'"),
        ("cwmt", ' site="lab"', "", 3, "line 3 must be"),
        ("cwmt", DESCRIPTION, "Short.", 3, "6 bytes"),
        ("cwmt", "minutes", "> minutes", 3, "after its last unescaped >"),
        ("cwmt", '"news" sysid="toy"', '"news"', 6, "first document"),
        ("cwmt", '"news"', '"web"', 8, "document 'web' is not in the source"),
        ("cwmt", "Two", "it's", 9, "' as &apos;"),
        ("cwmt", "Two", "a > b & c", 9, "> as &gt;, & as &amp;"),
        ("cwmt", "Two", "&#39;", 9, "&#39; as a character"),
        ("cwmt", "Two", "a\x01", 9, "U+0001"),
        ("cwmt", "Two", "a\nb", 9, "on one line"),
        ("cwmt", ">Two</seg>", "/>", 9, "on one line"),
        ("cwmt", "Two", "\udcb6\udcfe", 9, "not valid UTF-8"),
        ("cwmt", 'id="7"', "id=7", 9, "quote and escape"),
        ("cwmt", ' id="7"', "", 9, "<seg> has no id"),
        ("cwmt", 'id="7"', 'id="6"', 9, "already at line 8"),
        ("cwmt", 'id="7"', 'id="9"', 9, "segment 9 of document 'news' is not in"),
        ("cwmt", '<seg id="7">Two</seg>\n', "", 8, "segment 7 of document 'news' is missing"),
        ("cwmt", "Three</seg>", "Three", 10, "no </seg>"),
        ("cwmt", "</DOC>", "</doc>", 12, "mismatched tag"),
        ("cwmt", "</tstset>", "", 2, "truncated"),
        ("cwmt", "tstset", "srcset", None, "This is a source set"),
        ("nist", 'doc sysid="toy"', "doc", 2, "<doc> has no sysid"),
        ("mteval", "Two", "R&D", 7, "wrong escaping"),
        ("wmt", ' system="toy"', "", 11, "<hyp> has no system"),
        ("iwslt", "8\\01", "7\\01", 3, "a second translation"),
    ],
)
def test_fault(dialect, old, new, line, message):
    faults = check(submission(dialect).replace(old, new), dialect).faults
    assert any(message in fault.message and fault.line == line for fault in faults), faults


def test_all_faults_come_at_once():
    text = submission().replace("One", "R&D").replace('"7"', "7").replace("Three", "\udcff")
    text = text.replace(DESCRIPTION, "Short.").replace("</DOC>", "</doc>")
    assert [fault.line for fault in check(text).faults] == [3, 8, 9, 10, 12]


def test_sgml_may_be_loose():
    assert check(submission("nist").replace("Two", "R&D").replace('"7"', "7"), "nist").faults == []


def test_another_dialect_is_a_fault_only_if_one_was_asked_for():
    assert "not cwmt" in check(submission("wmt"), "cwmt").faults[0].message
    verdict = check(submission("wmt"))
    assert not verdict.faults and "not cwmt" in verdict.warnings[0].message
    assert "plain-text" in check("One\nTwo\nThree\n").faults[0].message


def test_mteval_does_not_know_apos():
    (warning,) = check(submission("nist").replace("Two", "It&apos;s"), "nist").warnings
    assert warning.line == 5 and "&apos;" in warning.message


def test_unreadable_file_is_a_fault(tmp_path):
    verdict = check_submission(tmp_path / "absent.xml", SOURCE)
    assert verdict.summary().endswith("absent.xml: 1 fault")
