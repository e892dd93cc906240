import math
import random

import pytest

from sgm import InputError
from systems.corpus import Corpus
from systems.lm.arpa import read_arpa
from systems.lm.arpa_writer import format_arpa
from systems.lm.kneser_ney import estimate
from tests.systems.lm.naive import random_arpa, sentence_logp
from tests.systems.lm.test_kneser_ney import logps, zipf_text

SMALL = "\\data\\\nngram 1=3\nngram 2=1\n\n\\1-grams:\n-99 <s> -1\n-1 </s>\n-1 a\n\n"
SMALL += "\\2-grams:\n-1 <s> a\n\n\\end\\\n"


@pytest.mark.parametrize("seed", range(20))
def test_any_pruned_model_backs_off_as_the_format_says(tmp_path, seed):
    rng, words = random.Random(seed), list("abc")
    ngrams, text = random_arpa(rng, words, order=seed % 5 + 1)
    (tmp_path / "lm").write_text(text)
    sentence = rng.choices([*words * 5, "unseen"], k=60)
    found = logps(*read_arpa(tmp_path / "lm"), sentence).sum() / math.log(10)
    assert found == pytest.approx(sentence_logp(ngrams, sentence), abs=1e-3)


@pytest.mark.parametrize("order", [1, 2, 5])
def test_a_written_model_reads_back(tmp_path, order):
    text = [*zipf_text(100), ["50%", "no\u00a0break", "\\end\\", "|||"]]
    corpus = Corpus.from_sentences(text)
    ngrams = estimate(corpus, order).ngrams
    (tmp_path / "lm").write_bytes(b"".join(format_arpa(ngrams, corpus.vocabulary)))
    words = [*text[0], *text[-1], "unseen"]
    expected = logps(ngrams, corpus.vocabulary, words)
    assert logps(*read_arpa(tmp_path / "lm"), words) == pytest.approx(expected, abs=1e-5)


def test_a_word_spelt_like_a_mark_stays_a_word(tmp_path):
    corpus = Corpus.from_sentences([["a", "<s>", "b"]])
    written = b"".join(format_arpa(estimate(corpus, 3).ngrams, corpus.vocabulary))
    assert b"\ta &lt;s&gt; b\n" in written


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", r"lm: has no \\data"),
        ("\\end\\", "", r"lm: ends before \\end"),
        ("ngram 2=1", "ngram 2=2", "lm:13: 1 2-grams end here, but the header counts 2"),
        ("ngram 2=1", f"ngram 2={10**15}", "lm: has 1,000,000,000,000,003 n-grams, and this"),
        ("-1 <s> a", "-1 <s> b", "lm:11: 'b' is not among the 1-grams"),
        ("-1 a", "a -1", "lm:8: expected a number"),
        ("-1 a", "nan a", "lm:8: expected a number"),
        ("-1 a", "3e38 a", "lm:8: expected a number"),
        ("-1 <s> a", "-1 <s>", "lm:11: expected a number, 2 word"),
    ],
)
def test_a_damaged_file_is_refused_at_its_line(tmp_path, old, new, message):
    (tmp_path / "lm").write_text(SMALL.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_arpa(tmp_path / "lm")
