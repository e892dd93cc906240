import gzip
from dataclasses import replace

import pytest

from campaign.data.encodings import Encodings
from campaign.data.folder import DataFolder
from sgm import InputError


@pytest.fixture
def folder(tmp_path):
    def make(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            text = f"{name}\n".encode()
            (tmp_path / name).write_bytes(gzip.compress(text) if name.endswith("gz") else text)
        return DataFolder(tmp_path, Encodings(), ["en", "uy", "zh"], make.said.append)

    make.said = []
    return make


def names(bitexts):
    return [(each.group, each.source.path.name, each.target.path.name) for each in bitexts]


def test_corpora_are_paired_by_name_among_other_languages(folder):
    files = ["news/a.1.zh.gz", "news/a.1.en", "news/b.zh", "news/b.uy", "web/c.zh.txt", "web/c.EN"]
    data = folder(*(f"parallel/{name}" for name in [*files, "news/._a.zh", "news/README"]))
    assert names(data.parallel(["news"], "uy", "zh")) == [("news", "b.uy", "b.zh")]
    assert ["README is not used" in line for line in folder.said] == [True]
    assert names(data.parallel(None, "en", "zh")) == [
        ("news", "a.1.en", "a.1.zh.gz"),
        ("web", "c.EN", "c.zh.txt"),
    ]


def test_a_misspelt_group_is_an_error(folder):
    with pytest.raises(InputError, match="nwes: there is no such folder"):
        folder("parallel/web/a.zh", "parallel/web/a.en").parallel(["web", "nwes"], "zh", "en")


def test_sets_have_any_number_of_references_and_dev_comes_first(folder):
    files = ["dev-src.txt", "dev-ref.txt", "dev-ref2.txt.gz", "a-2011-src.txt"]
    sets = folder(*(f"ce/{name}" for name in files)).sets("ce", "en")
    assert [(name, each.references) for name, each in sets.items()] == [
        ("dev", (("ce/dev-ref.txt", "ce/dev-ref2.txt.gz"),)),
        ("a-2011", ((),)),
    ]


def test_each_file_has_the_encoding_of_the_last_pattern_that_it_matches(folder):
    data = folder("parallel/a.zh.gz", "parallel/a.en", "parallel/b.zh", "parallel/b.en")
    data = replace(data, encodings=Encodings("latin-1", {"*.zh": "gb18030", "*/b.*": "big5"}))
    pairs = data.parallel(None, "zh", "en")
    assert [(each.source.encoding, each.target.encoding) for each in pairs] == [
        ("gb18030", "latin-1"),
        ("big5", "big5"),
    ]


def test_the_files_of_a_set_may_differ_in_encoding(folder, tmp_path):
    data = folder("ce/dev-src.txt", "ce/dev-ref.txt")
    (tmp_path / "ce/dev-src.txt").write_bytes("下雨了".encode("gb18030"))
    (tmp_path / "ce/dev-ref.txt").write_bytes("It’s raining".encode())
    dev = replace(data, encodings=Encodings(exceptions={"*-src.txt": "gbk"})).sets("ce", "en")[
        "dev"
    ]
    assert (dev.sources, dev.references) == (("下雨了",), (("It’s raining",),))


def test_a_bracket_in_a_pattern_is_a_bracket(tmp_path):
    assert Encodings(exceptions={"a[1].zh": "gbk"}).of(tmp_path / "a[1].zh", tmp_path) == "gbk"
