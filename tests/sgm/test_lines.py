import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError, decode_lines, lines, read_lines, read_parallel


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("\ufeff", []),
        ("\n", [""]),
        ("red boat\r\nblue car", ["red boat", "blue car"]),
        ("a\n\n b \n", ["a", "", " b "]),
        ("a\u2028b\x85c\x0cd\re\n", ["a\u2028b\x85c\x0cd\re"]),
        ("\ufeffone\r\n\ufefftwo\r\n", ["one", "two"]),
    ],
)
def test_only_newlines_end_lines(write, text, expected):
    assert list(read_lines(write(text, "text.txt"))) == expected


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff"))),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    st.integers(1, 9),
)
def test_lines_survive_any_cut_into_blocks(texts, end, encoding, size):
    data = "".join(text + end for text in texts).encode(encoding)
    blocks = [data[start : start + size] for start in range(0, len(data), size)]
    assert list(decode_lines(blocks, "pipe", encoding)) == texts


def test_concatenated_gzip_members(write):
    data = gzip.compress("\ufeff你好\n".encode()) + gzip.compress("\ufeff再见\n".encode())
    assert list(read_lines(write(data, "corpus.zh.gz"))) == ["你好", "再见"]


@pytest.mark.parametrize("data", [gzip.compress(b"line\n" * 99)[:-9], b"not packed\n"])
def test_damaged_gzip(write, data):
    with pytest.raises(InputError, match=r"corpus\.gz: .*truncated or damaged"):
        list(read_lines(write(data, "corpus.gz")))


@pytest.mark.parametrize("good", [1, 50_000])
def test_wrong_encoding_names_file_line_and_setting(write, good):
    path = write("你好\n".encode() * good + "再见\n".encode("gb18030"), "corpus.zh")
    with pytest.raises(InputError, match=rf"corpus\.zh:{good + 1}: not valid utf-8.*--encoding"):
        list(read_lines(path))


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"a\n\xe4\xbd", "utf-8", ":2: not valid utf-8"),
        ("上\n上\n".encode("utf-16") + b"\x00", "utf-16", ":3: not valid utf-16"),
        (b"a\n", "klingon", "unknown encoding"),
        (b"a\n", "zip", "unknown encoding"),
        (b"one\rtwo\r", "utf-8", "bare CR"),
    ],
)
def test_unusable_bytes(write, data, encoding, message):
    with pytest.raises(InputError, match=message):
        list(read_lines(write(data, "text.txt"), encoding))


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot be read"):
        list(read_lines(tmp_path / "absent.txt"))


def test_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_LENGTH", 100)
    with pytest.raises(InputError, match="pipe:1: the line has over 100"):
        list(decode_lines(iter(lambda: b"word ", None), "pipe"))


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("你好\r\n再见".encode("gbk"))))
    assert list(read_lines("-", "gbk")) == ["你好", "再见"]


def test_parallel_lines(write):
    rows = read_parallel(write("你好\n\n", "a.zh"), write("hello\nthanks", "a.en"))
    assert list(rows) == [("你好", "hello"), ("", "thanks")]


def test_unequal_counts_are_both_given(write):
    with pytest.raises(InputError, match=r"a\.zh has 1, .*a\.en has 4"):
        list(read_parallel(write("1\n", "a.zh"), write("1\n2\n3\n4\n", "a.en")))
