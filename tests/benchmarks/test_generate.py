import numpy as np

from benchmarks.generate import generate, texts
from systems.corpus import Corpus
from systems.lm.kneser_ney import estimate


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_seed_decides_the_data_folder(tmp_path):
    for name, seed in [("a", 0), ("b", 0), ("c", 1)]:
        generate(tmp_path / name, pairs=30, words=240, dev=5, test=7, seed=seed)
    first, again, other = (contents(tmp_path / name) for name in "abc")
    assert first == again
    assert set(first.values()).isdisjoint(other.values())
    assert sorted(text.count(b"\n") for text in first.values()) == [5, 5, 7, 7, 10, 30, 30]


def test_words_and_ngrams_grow_as_those_of_news_do():
    def kinds(sentences):
        vocabulary, words = np.unique(np.hstack([0, *texts(sentences)]), return_inverse=True)
        corpus = Corpus.from_words(words.astype(np.int32), list(vocabulary))
        return np.diff(estimate(corpus, 3).ngrams.first)[1:]

    exponents = np.log(kinds(32_000) / kinds(8_000)) / np.log(4)
    assert np.allclose(exponents, [0.5, 0.75, 0.9], atol=0.05)
