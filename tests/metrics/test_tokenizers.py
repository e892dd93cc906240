import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from metrics import MetricError, Protocol, tokenizers


@pytest.mark.parametrize(
    ("protocol", "text", "tokens"),
    [
        (
            Protocol("cwmt", "en"),
            "It's $1,234.5, e-mail 3-4 `q`.",
            "It's $ 1,234.5 , e-mail 3 - 4 `q` .",
        ),
        (Protocol("cwmt", "en"), "&amp;amp; &lt; &quot;", "& < & quot ;"),
        (Protocol("cwmt", "en", cased=False), "THE ÉCOLE", "the École"),
        (Protocol("cwmt", "zh"), "说“OK”——走", "说 “ok”—— 走"),
        (Protocol("cwmt", "Chinese"), "２００８年\u3000约翰•李", "2008 年 约 翰 · 李"),
        (Protocol("cwmt", "zh-CN", cased=True), "用 iPhone 了", "用 iPhone 了"),
        (Protocol("nist", "en"), "A `b` &amp; c", "a ` b ` & amp ; c"),
        (Protocol("nist", "zh"), "你好，A。", "你 好 , a 。"),
        (Protocol("wmt", "zh"), "你好，A。", "你 好 ， A 。"),
        (Protocol("wmt", "de", cased=False), "Über.", "über ."),
        (
            Protocol("iwslt05"),
            'Well, it\'s 3.50 - a one-way "ticket"?',
            "well it's 350 a one way ticket",
        ),
        (Protocol("iwslt05", "zh"), "你好，“先生”。", "你 好 先 生"),
    ],
)
def test_words(protocol, text, tokens):
    assert protocol.tokenizer()(text) == tokens.split()


def test_ter_and_meteor_read_chinese_by_character_with_its_case():
    assert Protocol("cwmt", "zh").tokenizer("aligned")("“OK”3,ＡB") == ["“", "OK", "”", "3,AB"]


PIECES = [*"aZ09.,-'`&; \t\n\xa0中“(", "&amp;", "&quot;", "&lt;", "<skipped>"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_13a_equals_sacrebleu(text):
    assert tokenizers.plain_13a(text) == Tokenizer13a()(text).split()


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_words_can_be_tokenized_one_at_a_time(text):
    for split in tokenizers.cwmt, tokenizers.mteval, tokenizers.plain_13a:
        assert split(text) == [token for word in text.split(" ") for token in split(word)]


@given(st.text("a09.,-'`( \xa0中“", max_size=30))
def test_cwmt_judges_each_character_by_its_neighbours(text):
    spaced = ""
    for before, character, after in zip(f" {text}", text, f"{text} "[1:], strict=False):
        alone = (
            character in "(中"
            or (character in ".," and not (before.isdigit() and after.isdigit()))
            or (character == "-" and before.isdigit())
        )
        spaced += f" {character} " if alone else character
    assert tokenizers.cwmt(text) == re.findall("[^ ]+", spaced)


@pytest.mark.parametrize("language", ["en-zh", "zh_en", "中文", ""])
def test_what_is_not_a_language_is_refused(language):
    with pytest.raises(MetricError, match="such as en or zh"):
        Protocol(language=language)
