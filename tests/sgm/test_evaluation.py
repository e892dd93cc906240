import pytest

from sgm import InputError, match, read_evaluation_set, read_outputs, read_sets, read_source
from sgm.extraction import extract


def tagged(kind, *documents, header=""):
    """Each document is `(docid, sysid, "id=text id=text")`."""
    body = ""
    for docid, sysid, segments in documents:
        pairs = (segment.split("=") for segment in segments.split())
        segments = "".join(f'<seg id="{key}">{text}</seg>\n' for key, text in pairs)
        body += f'<doc docid="{docid}" sysid="{sysid}">\n{segments}</doc>\n'
    return f"<{kind} {header}>\n{body}</{kind}>\n"


@pytest.fixture
def source(write):
    return write(tagged("srcset", ("a", "", "1=一 7=七"), ("b", "", "1=壹")), "src.sgm")


@pytest.fixture
def shuffled(write):
    return read_outputs(write(tagged("tstset", ("b", "s", "1=z"), ("a", "s", "7=y 1=x"))))[0]


def test_ids_beat_position(source, shuffled):
    assert match(shuffled, read_source(source)) == ["x", "y", "z"]


def test_lines_with_ids_match_documents(source, write):
    (output,) = read_outputs(write("b_1\\01\\z\na_1\\01\\x\na_7\\01\\y\n", "hyp.txt"))
    assert match(output, read_source(source)) == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("x\n", r"1 line but .*src\.sgm has 3: segment 7 of document 'a' is the first"),
        ("x\n\ny\nz\n", ":4: .*4 lines but .* has 3: segment 4"),
        (tagged("tstset", ("a", "s", "1=x"), ("b", "s", "1=z")), "segment 7 of document 'a'"),
        (
            tagged("tstset", ("a", "s", "1=x 7=y"), ("b", "s", "1=z 2=w")),
            "2 of document 'b' is not",
        ),
    ],
)
def test_mismatches_are_refused(source, write, output, message):
    with pytest.raises(InputError, match=message):
        match(read_outputs(write(output, "hyp"))[0], read_source(source))


def test_blank_lines_at_the_end(write):
    short, padded = read_source(write("a\n\n", "a.txt")), read_source(write("b\n\n \n", "b.txt"))
    assert match(padded, short) == ["b", ""]
    with pytest.raises(InputError, match=r"blank lines at the end of .*b\.txt"):
        match(short, padded)


def test_extra_segments_can_be_allowed_only_by_id(write, shuffled):
    hidden = read_evaluation_set([write(tagged("refset", ("a", "r", "7=seven")), "ref.sgm")])
    assert hidden.match(shuffled, allow_extra=True) == ["y"]
    with pytest.raises(InputError, match="3 lines"):
        hidden.match(read_outputs(write("x\ny\nz\n", "hyp.txt"))[0], allow_extra=True)


@pytest.mark.parametrize("with_source", [True, False])
def test_references_vary_by_segment(source, write, with_source):
    documents = ("a", "A", "7=A7"), ("b", "A", "1=A1"), ("a", "B", "1=B1 7=")
    files = [write(tagged("refset", *documents)), write("\ufeffp\n \nr\n", "ref.txt")]
    found = read_evaluation_set(files, source if with_source else None)
    assert found.references == (("B1", "p"), ("A7",), ("A1", "r"))
    assert found.sources == (("一", "七", "壹") if with_source else None)


def test_plain_source_leaves_matching_to_the_references_ids(write, shuffled):
    references = write(tagged("refset", ("a", "r", "1=p 7=q"), ("b", "r", "1=r")), "ref.sgm")
    found = read_evaluation_set([references], write("1\n2\n3\n", "src.txt"))
    assert found.match(shuffled) == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("reference", "message"),
    [("p\nq\n", "2 lines"), (tagged("refset", ("c", "r", "1=p")), "document 'c' is not in")],
)
def test_references_of_another_set_are_refused(source, write, reference, message):
    with pytest.raises(InputError, match=message):
        read_evaluation_set([write(reference, "ref")], source)


def test_a_blank_reference_covers_its_segment(source, write):
    found = read_evaluation_set([write(tagged("refset", ("a", "r", "1=p 7=")))], source)
    assert (found.references, found.covered) == ((("p",), (), ()), (True, True, False))


def test_references_are_in_order_of_site(write):
    documents = (f'<DOC docid="d" site="{n}"><seg id="1">{n}</seg></DOC>' for n in (2, 10, 1))
    found = read_evaluation_set([write(f"<refset>{''.join(documents)}</refset>")])
    assert found.references == (("1", "10", "2"),)


def test_blind_set(source):
    assert read_evaluation_set([], source).references == ((), (), ())


def test_languages_are_not_mixed(write):
    sets = (tagged("refset", ("a", "r", f"1={x}"), header=f"trglang={x}") for x in ("de", "fr"))
    path = write("".join(sets))
    assert read_evaluation_set([path], target_language="French").references == (("fr",),)
    with pytest.raises(InputError, match="several languages"):
        read_evaluation_set([path])


def test_test_sets_are_not_mixed(write):
    sets = (tagged("refset", ("a", "r", f"1={x}"), header=f"setid={x}") for x in ("dev", "test"))
    path = write("".join(sets))
    source = write(tagged("srcset", ("a", "", "1=一"), header="setid=test"), "src.sgm")
    assert read_evaluation_set([path], source).references == (("test",),)
    with pytest.raises(InputError, match="several test sets"):
        read_evaluation_set([path])


def test_extracted_sets_are_line_parallel(write):
    text = tagged("srcset", ("a", "", "1=一 2=二")) + tagged("refset", ("a", "A", "2=two"))
    sets = read_sets(write(text + tagged("tstset", ("a", "A", "2=y 1=x"))))
    assert extract(sets, "src") == ["一", "二"]
    assert extract(sets, "ref:A") == ["", "two"]
    assert extract(sets, "hyp:A") == ["x", "y"]
    for name in (None, "A", "B"):
        with pytest.raises(InputError, match="one of 'src:src', 'ref:A', 'hyp:A'"):
            extract(sets, name)
