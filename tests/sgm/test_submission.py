from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import Dialect, InputError, match, read_sets, read_source
from sgm.check import check_bytes
from sgm.reader import from_lines, parse_sets
from sgm.submission import (
    format_submission,
    infer_target_language,
    submission_dialect,
    submission_name,
)

DESCRIPTION = "A phrase-based system & no <outside> data; one machine, twelve minutes in all."
SOURCE = """<srcset setid="t" srclang="any"><doc sysid="ref" docid="a&amp;b" genre="news">
<seg id="1">一</seg></doc><doc docid="c d" origlang="zh"><seg id="1">二</seg></doc></srcset>"""
XML_CHARACTERS = st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufffe\uffff")
MARKUP = ["&", "<", ">", '"', "'", "&lt;", "&#10;", "</seg>", "<![CDATA[", "]]>", "\\01\\", "\x85"]
TEXTS = st.lists(XML_CHARACTERS | st.sampled_from(MARKUP)).map(
    lambda pieces: "".join(pieces).strip(" \ufeff")
)


def parse(text):
    return parse_sets(text, "file", lambda message, line: pytest.fail(message))


def submit(source, texts, **options):
    options = {"site": "lab", "sysid": "toy", "description": DESCRIPTION} | options
    return format_submission(source, texts, **options)


def test_cwmt_layout():
    text = submit(
        from_lines(["三"], "news"),
        ['3 < 5 & "so" it\'s'],
        source_language="Tibetan",
        target_language="en",
    )
    assert text.splitlines() == [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<tstset setid="news" srclang="ti" trglang="en">',
        '<system site="lab" sysid="toy">',
        DESCRIPTION.replace("&", "&amp;").replace("<outside>", "&lt;outside&gt;"),
        "</system>",
        '<DOC docid="doc" sysid="toy">',
        "<p>",
        '<seg id="1">3 &lt; 5 &amp; &quot;so&quot; it&apos;s</seg>',
        "</p>",
        "</DOC>",
        "</tstset>",
    ]


def test_nist_keeps_apostrophes_and_metadata():
    text = submit(parse(SOURCE)[0], ["it's", "b"], target_language="English")
    assert '<tstset setid="t" srclang="any" trglang="English" ' in text
    assert '<doc sysid="toy" docid="a&amp;b" genre="news">\n<p>\n<seg id="1">it\'s<' in text
    assert '<doc sysid="toy" docid="c d" origlang="zh">' in text


@pytest.mark.parametrize("dialect", get_args(Dialect))
@pytest.mark.parametrize("source", [SOURCE, "一\n二\n", "T_1\\01\\一\nT_2\\01\\二\n"])
@given(first=TEXTS, second=TEXTS, name=TEXTS.filter(str.strip))
def test_any_text_survives_and_passes_the_check(dialect, source, first, second, name):
    source = parse(source)[0]
    text = submit(source, [first, second], dialect=dialect, site=name, sysid=name)
    output = parse(text)[-1]
    assert (output.dialect, match(output, source)) == (dialect, [first, second])
    assert check_bytes(text.encode(), "file", source, dialect).faults == []
    if dialect != "iwslt":
        assert output.name == name
        segments = list(ElementTree.fromstring(text).iter("seg"))
        assert (segments[-1].text or "") == second


def test_what_xml_cannot_hold():
    source = from_lines(["一"], "src")
    assert parse(submit(source, ["a\x0cb\nc"]))[0].texts == ["a b c"]
    assert parse(submit(source, ["a\x0cb\x01"], dialect="nist"))[0].texts == ["a\x0cb\x01"]
    with pytest.raises(InputError, match=r"segment 1 has U\+0001"):
        submit(source, ["a\x01"])


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["a"], {}, "1 line but src has 2: segment 2"),
        (["a", "b"], {"description": "短" * 19 + "\n" * 9}, "57 bytes"),
        (["a", "b"], {"site": " "}, "site is empty"),
    ],
)
def test_refusals(texts, options, message):
    with pytest.raises(InputError, match=message):
        submit(from_lines(["一", "二"], "src"), texts, **options)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (("ce", 2013, "lab", 0), "ce-2013-lab-primary-a.xml"),
        (("ec", 2013, "NLP-Lab/北京", 1), "ec-2013-NLP_Lab_北京-contrast-b.xml"),
        (("ce", 2005, "lab", 26, "nist"), "ce-2005-lab-contrast-aa.sgm"),
    ],
)
def test_file_names(arguments, name):
    assert submission_name(*arguments) == name


def test_nist_is_xml_under_that_name():
    source = parse(SOURCE)[0]
    assert submission_dialect(source, None, "out.sgm") == "nist"
    assert submission_dialect(source, None, "out.xml") == "mteval"


@pytest.mark.parametrize(
    ("name", "translation", "language"),
    [
        ("newstest2019-ende-src.en.sgm", "ja", "de"),
        ("IWSLT17.TED.dev2010.en-fr.en.xml", "oui", "fr"),
        ("wmttest2022.src.de-en.xml", "yes", "en"),
        ("my-test.xml", "今天不下雨", "zh"),
        ("my-test.xml", "今日は雨です", ""),
    ],
)
def test_target_language_is_inferred(write, name, translation, language):
    output = from_lines([translation], "hyp")
    assert infer_target_language(read_sets(write(SOURCE, name)), output) == language


def test_published_sources_can_be_answered_in_every_dialect(shared):
    paths = [*shared.glob("formats/*/*src*"), *shared.glob("formats/*/*.en.xml")]
    assert paths
    for source in map(read_source, paths):
        for dialect in get_args(Dialect):
            text = submit(source, source.texts, dialect=dialect)
            assert match(parse(text)[-1], source) == source.texts
            assert check_bytes(text.encode(), "file", source, dialect).faults == []
