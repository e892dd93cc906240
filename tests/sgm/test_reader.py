import contextlib
import gzip
import html
import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError, decoding, language_code, read_outputs, read_sets, read_source
from sgm.reader import MAX_SEGMENT_LENGTH, MAX_SETS, parse_sets

CWMT = """<?xml version="1.0" encoding="UTF-8"?>
<srcset setid="news" srclang="zh" trglang="en">
<DOC docid="d">
<p>
<seg id="1">今天不下雨。</seg>
<seg id="2">明天呢？</seg>
</p>
</DOC>
</srcset>
"""
WMT = """<dataset id="w"><collection id="general"><doc id="d" domain="chat">
<src lang="fr"><p><seg id="1">oui</seg></p></src>
<supplemental type="clean"><p><seg id="1">Oui.</seg></p></supplemental>
<ref lang="de" translator="A"><p><seg id="1">ja</seg></p></ref>
<hyp lang="de" system="toy"><p><seg id="1">doch</seg></p></hyp>
</doc></collection></dataset>"""


def source_of(segments):
    return f'<srcset setid="s"><doc docid="d">\n{segments}\n</doc></srcset>'


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("R&D rose, 3 < 5 <unk>", "R&D rose, 3 < 5 <unk>"),
        ("AT&amp;T &lt;&gt;&quot;&apos;", "AT&T <>\"'"),
        ("&amp;lt;", "&lt;"),
        ("<skipped> &lt;skipped&gt;", "<skipped>"),
        ("&#20320;&#x597D; &#0; &#xD800; &nbsp;", "你好 &#0; &#xD800; &nbsp;"),
        ("<s> a </s> <p> <ref>b</ref>", "<s> a </s> <p> <ref>b</ref>"),
        ("&lt;<![CDATA[&lt; </seg>]]>&gt;", "<&lt; </seg>>"),
        ("  one \r\n\r\n  two  three ", "one two  three"),
        ("\ufeffa\u2028b\x85c\x0cd\u3000", "a\u2028b\x85c\x0cd\u3000"),
        ("", ""),
    ],
)
def test_segment_text(write, content, text):
    assert read_source(write(source_of(f'<seg id="1">{content}</seg>'))).texts == [text]


def test_bare_segments(write):
    path = write('<seg id="1">R&D rose, 3 < 5 <unk></seg><seg id="2">AT&amp;T</seg>', "hyp")
    assert read_outputs(path)[0].texts == ["R&D rose, 3 < 5 <unk>", "AT&T"]


def test_loose_sgml(write):
    text = """\ufeff<!-- <seg id=0>old</seg> -->\r
    <TSTSET setid=mt02 SrcLang=Chinese trglang='english'>
    <DOC sysid="mine" sysid="ref" docid=a/b&c genre=nw><title>A <b> & c</title>
    <hl><SEG id=h-1>head</seg></hl><p><seg id = "x>y"/><p><s id="3">old tag</s>
    </doc><doc docid=next sysid=mine><seg>first</seg><p><seg>second</seg></doc></tstset>"""
    (output,) = read_sets(write(text, "tst.sgm"))
    assert (output.name, output.setid, output.dialect) == ("mine", "mt02", "nist")
    assert (output.source_language, output.target_language) == ("zh", "en")
    assert [(*s.key, s.document.genre, s.text, s.line) for s in output.segments] == [
        ("a/b&c", "h-1", "nw", "head", 4),
        ("a/b&c", "x>y", "nw", "", 4),
        ("a/b&c", "3", "nw", "old tag", 4),
        ("next", "1", "", "first", 5),
        ("next", "2", "", "second", 5),
    ]


@pytest.mark.parametrize(
    ("whole", "each", "names"),
    [
        ("<refset>{}</refset>", '<DOC docid="d" sysid="ref" site="#">{}</DOC>', "1 2 3 4"),
        ("<refset>{}</refset>", '<doc docid="d" sysid="r#">{}</doc>', "r1 r2 r3 r4"),
        ("<mteval>{}</mteval>", '<refset refid="#"><doc docid="d">{}</doc></refset>', "1 2 3 4"),
        ("<refset>{}</refset>", '<doc docid="d" sysid="r">{}</doc>', "r.1 r.2 r.3 r.4"),
        ("{}", '<tstset><doc docid="d" sysid="s">{}</doc></tstset>', "s.1 s.2 s.3 s.4"),
        ("{}", '<tstset><doc docid="d" sysid="s" site="#">{}</doc></tstset>', "1 2 3 4"),
    ],
)
def test_four_sets_stay_four(write, whole, each, names):
    parts = (each.replace("#", n).format(f'<seg id="1">text {n}</seg>') for n in "1234")
    sets = read_sets(write(whole.format("".join(parts))))
    assert [each.name for each in sets] == names.split()
    assert [each.texts for each in sets] == [[f"text {n}"] for n in "1234"]


def test_wmt_xml(write):
    sets = read_sets(write(WMT))
    assert [(s.role, s.name, s.source_language, s.target_language, *s.texts) for s in sets] == [
        ("source", "src", "fr", None, "oui"),
        ("reference", "A", "fr", "de", "ja"),
        ("output", "toy", "fr", "de", "doch"),
    ]
    assert sets[0].segments[0].document[:3] == ("d", "chat", "general")


def test_iwslt_lines(write):
    sets = read_sets(write("T_1\\01\\a \\ b\r\nT_1\\02\\c\n\nT_2\\01\\\n", "ref.txt"))
    assert [[(s.id, s.text) for s in each.segments] for each in sets] == [
        [("T_1", "a \\ b"), ("T_2", "")],
        [("T_1", "c")],
    ]


@pytest.mark.parametrize("first", ["<unk> rose", "<doc> is a tag", "C:\\01\\x", "a &amp; b"])
def test_plain_text_is_taken_as_it_is(write, first):
    (plain,) = read_sets(write(f"{first}\n\ntwo\nthree", "hyp.txt"))
    assert (plain.texts, plain.has_ids) == ([first, "", "two", "three"], False)


@pytest.mark.parametrize(
    ("declared", "codec"),
    [("GBK", "gbk"), ("gb2312", "gb18030"), ("UTF-16", "utf-16"), ("UTF-16", "utf-16-be")],
)
def test_declared_encoding_beats_the_setting(write, declared, codec):
    path = write(CWMT.replace("UTF-8", declared).replace("雨", "镕"), encoding=codec)
    assert read_source(path, "latin-1").texts == ["今天不下镕。", "明天呢？"]


def test_setting_applies_without_a_declaration(write):
    path = write(source_of("<seg id=1>你好</seg>"), encoding="gb18030")
    assert read_source(path, "gb18030").texts == ["你好"]
    with pytest.raises(InputError, match=r":2: not valid utf-8.*--encoding"):
        read_source(path)


def test_gzipped_set(write):
    assert len(read_source(write(gzip.compress(CWMT.encode()), "src.xml.gz")).segments) == 2


@pytest.mark.parametrize("text", [CWMT, WMT, CWMT.partition("\n")[2]])
def test_every_truncation_is_an_error(write, text):
    data = text.rstrip().encode()
    for size in range(len(data)):
        with pytest.raises(InputError):
            read_sets(write(data[:size]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (source_of("<seg id=1>a\n<seg id=2>b</seg>"), ":2: <seg> has no </seg>"),
        (source_of("<seg id=1>a</seg>\nseg id=2>b</seg>"), ":3: </seg> closes nothing"),
        (source_of("<seg id=1>a</seg>\n<seg id=1>b</seg>"), ":3: segment 1 .* already at line 2"),
        (source_of("<seg id=1>a</seg><doc docid=e>"), ":1: <doc> has no </doc>"),
        (source_of("<x>" * 200), "nested over 100"),
        (source_of(f"<seg id=1>{'a' * (MAX_SEGMENT_LENGTH + 1)}</seg>"), ":2: the segment has"),
        (source_of(""), "no segments"),
        ('<!DOCTYPE x [<!ENTITY e "text">]>' + source_of("<seg id=1>&e;</seg>"), "entity decl"),
        (CWMT.encode("gbk"), ":5: not valid UTF-8.*XML declaration"),
        (CWMT.replace("UTF-8", "klingon"), "unknown encoding"),
        ("a\\01\\x\nb\\01\\y\nstray\n", ":3: the line is not of the form"),
        ("a\\01\\x\n" * (MAX_SETS + 1), "over 1000 references"),
        ("plain\n".encode("utf-16-le"), "NUL bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(write, content, message):
    with pytest.raises(InputError, match=message):
        read_sets(write(content))


def test_size_limit_counts_unpacked_bytes(write, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_SIZE", 1 << 20)
    with pytest.raises(InputError, match="at most 1 MB"):
        read_sets(write(gzip.compress(b"a\n" * (1 << 20)), "big.gz"))


def test_dtd_is_not_loaded(write):
    dtd = write('<!ENTITY e "loaded">', "set.dtd")
    text = f'<!DOCTYPE srcset SYSTEM "{dtd.as_uri()}">' + source_of("<seg id=1>&e;</seg>")
    assert read_source(write(text)).texts == ["&e;"]


def test_source_given_as_output(write):
    with pytest.raises(InputError, match="This is a source set"):
        read_outputs(write(CWMT))


@given(st.lists(st.sampled_from([*re.split("(?=<)", CWMT + WMT), *"<>\"'&=\n", "<![CDATA["])))
def test_jumbled_tags_are_read_or_refused(pieces):
    with contextlib.suppress(InputError):
        sets = parse_sets("".join(pieces), "set.xml", lambda message, line: None)
        assert all(len({s.key for s in each.segments}) == len(each.segments) for each in sets)


@pytest.mark.parametrize(
    ("name", "code"),
    [("Chinese", "zh"), ("english", "en"), ("zh_CN", "zh"), ("any", None), ("HA", "ha")],
)
def test_language_names(name, code):
    assert language_code(name) == code


def test_cwmt_codes_hold_only_in_cwmt_files(write):
    assert read_source(write(CWMT.replace('"zh"', '"ti"'))).source_language == "bo"
    assert read_source(write(WMT.replace('"fr"', '"ti"'))).source_language == "ti"


def test_published_files_lose_no_text(shared):
    paths = sorted(shared.glob("formats/*/*"))
    assert paths
    for path in paths:
        contents = re.findall(r"<seg [^>]*>(.*?)</seg>", path.read_text("utf-8"), re.DOTALL)
        segments = sorted(
            (s for each in read_sets(path) for s in each.segments), key=lambda s: s.line
        )
        assert [s.text for s in segments] == [html.unescape(text).strip(" ") for text in contents]


def test_an_archive_is_called_one(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("source.xml", CWMT)
    for name, data in ("team.zip", packed.getvalue()), ("team.xml", gzip.compress(CWMT.encode())):
        (tmp_path / name).write_bytes(data)
        with pytest.raises(InputError, match="is an archive"):
            read_sets(tmp_path / name)
