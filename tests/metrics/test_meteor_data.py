"""METEOR's synonyms and paraphrases, on tiny model-written files."""

import gzip
import shutil

import nltk.data
import pytest

from metrics import MetricError, Protocol, Scorer
from metrics.catalog.meteor.synonyms import load_wordnet

HEADER = "  1 WordNet 3.0 stands in here.\n"
FILES = {
    "index.noun": HEADER + "auto n 1 1 @ 1 0 00000100\ncar n 2 0 2 0 00000200 00000100\n",
    "index.verb": HEADER + "buy v 1 0 1 0 00000300\npurchase v 1 0 1 0 00000300\n",
    "index.adj": HEADER,
    "index.adv": HEADER,
    "verb.exc": "bought buy\n",
    **dict.fromkeys(["noun.exc", "adj.exc", "adv.exc"], ""),
}


@pytest.fixture
def wordnet(tmp_path, monkeypatch):
    folder = tmp_path / "wordnet"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    yield folder
    load_wordnet.cache_clear()


def meteor(hypothesis, reference, language="en", **data):
    scorer = Scorer([reference], Protocol("cwmt", language, **data), ["METEOR"])
    return scorer.score([hypothesis])["METEOR"].score


def test_synonyms_of_regular_and_irregular_forms(wordnet):
    assert meteor("bought cars", "purchased auto") == 0
    assert meteor("bought cars", "purchased auto", synonyms=wordnet) == pytest.approx(0.8)


@pytest.mark.parametrize("zipped", [False, True])
def test_the_wordnet_of_nltk(wordnet, tmp_path, zipped):
    (tmp_path / "corpora").mkdir()
    if zipped:
        shutil.make_archive(str(tmp_path / "corpora/wordnet"), "zip", tmp_path, "wordnet")
    else:
        wordnet.rename(tmp_path / "corpora/wordnet")
    assert meteor("car", "auto", synonyms=True) == pytest.approx(0.8)


def test_the_synsets_of_debian_get_princetons_numbers(wordnet):
    (wordnet / "index.verb").write_text(HEADER + "go v 2 0 2 0 00000300 00613036  \n")
    assert sorted(load_wordnet(wordnet).synsets("go")) == [300, 613018]


def test_a_missing_or_other_wordnet_is_an_error(wordnet):
    with pytest.raises(MetricError, match=r"nltk\.downloader wordnet"):
        meteor("a", "a", synonyms=True)
    (wordnet / "index.adv").write_text(HEADER.replace("3.0", "3.1"))
    with pytest.raises(MetricError, match="another version"):
        meteor("a", "a", synonyms=wordnet)
    with pytest.raises(MetricError, match="only into English"):
        meteor("a", "a", "zh", synonyms=wordnet)


def test_paraphrases_match_in_both_directions(tmp_path):
    table = tmp_path / "table.gz"
    table.write_bytes(gzip.compress(b"0.5\npassed away\ndied\n"))
    assert meteor("died", "passed away", paraphrases=table) == pytest.approx(0.6)
    assert meteor("passed away", "died", paraphrases=table) == pytest.approx(0.6)


@pytest.mark.parametrize(
    "data", [b"", b"plain", gzip.compress(b"0.5\na\n"), gzip.compress(b"a\nb\nc\n")]
)
def test_a_damaged_table_is_an_error(tmp_path, data):
    (tmp_path / "table.gz").write_bytes(data)
    with pytest.raises(MetricError, match="not a whole paraphrase table"):
        meteor("a", "b", paraphrases=tmp_path / "table.gz")
