import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.text.detokenizer import detokenize
from systems.text.normalizer import normalize
from systems.text.tokenizer import Tokenizer, width

AWKWARD = st.text(" \"'.,-/<>[]|&$()asXn1你好，。é\u0301") | st.text()


def tokens_of(text, language="en", **options):
    return Tokenizer(language, **options)([normalize(text, language)])[0].split()


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "I'll ask Mr. Li, can’t I?", "I 'll ask Mr. Li , ca n't I ?"),
        ("en", "ok, go.", "ok , go ."),
        ("en", "ok , go .", "ok , go ."),
        ("en", "we ca n't stay", "we ca n't stay"),
        ("en", 'He said: "Go to the U.S."', "He said : “ Go to the U.S. ”"),
        ("en", "J. Doe has plan B.", "J. Doe has plan B ."),
        ("en", "a well-known R&D - or 1,000.5", "a well ￭-￭ known R&D - or 1,000.5"),
        ("en", "the workers' 'union'", "the workers ’ ‘ union ’"),
        ("zh", '他说:"好,3.5."', "他 说 ： “ 好 ， 3.5 . ”"),
        ("zh", "等等……好(是)——对.", "等 等 …… 好 （ 是 ） —— 对 。"),
        ("fr", "L'été qu'il aime, aujourd'hui.", "L' été qu' il aime , aujourd'hui ."),
        ("ug", "سالام، دۇنيا؟", "سالام ، دۇنيا ؟"),
        ("hi", "नमस्ते दुनिया।", "नमस्ते दुनिया ।"),
        ("mn", "ᠮᠣᠩᠭ\u180bᠣᠯ ᠬᠠᠷ\u180eᠠ", "ᠮᠣᠩᠭ\u180bᠣᠯ ᠬᠠᠷ\u180eᠠ"),
        ("bo", "བོད་སྐད།", "བོད་ སྐད ￭།"),
        ("ja", "私はコーヒーが好き。", "私 は コーヒー が 好 き 。"),
    ],
)
def test_tokens(language, text, tokens):
    assert tokens_of(text, language) == tokens.split(" ")


def test_contractions_can_stay_attached():
    assert tokens_of("I'll go, Mr. Li.", at_spaces=True) == ["I'll", "go,", "Mr.", "Li."]


@pytest.mark.parametrize("at_spaces", [False, True])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_reserved_words_are_ordinary_text(language, at_spaces):
    text = "see [X] a|b ||| <s> </s> <unk>"
    tokens = tokens_of(text, language, at_spaces=at_spaces)
    assert not any(re.fullmatch(r"(?i)</?s>|<unk>|\|\|\||\[.*\]", token) for token in tokens)
    assert detokenize(tokens, language).replace(" ", "") == text.replace(" ", "")


@given(AWKWARD, st.sampled_from(["en", "zh", "fr"]), st.booleans())
def test_every_character_is_in_one_token(text, language, at_spaces):
    tokens = tokens_of(text, language, at_spaces=at_spaces)
    assert all(token.split() == [token] for token in tokens)
    assert sum(map(width, tokens)) == len(normalize(text, language).replace(" ", ""))


@pytest.mark.parametrize(
    ("language", "tokens", "text"),
    [
        ("en", "We 're late", "We're late"),
        ("en", '" The gate is shut . "', '"The gate is shut."'),
        ("en", "“ Stop ! ” he said . “ Wait . ”", "“Stop!” he said. “Wait.”"),
        ("en", "we ca n't stay", "we can't stay"),
        ("en", "the pilot ’s map", "the pilot’s map"),
        ("en", "Yes ， we agree 。", "Yes, we agree."),
        ("en", "in the U.S. .", "in the U.S."),
        ("zh", "他 在 New York 住 了 3 年 。", "他在New York住了3年。"),
        ("fr", "L' été , ici ?", "L'été, ici ?"),
    ],
)
def test_detokenizing(language, tokens, text):
    assert detokenize(tokens.split(), language) == text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "A 20-year-old's well-known and/or rare plan - or not—costs $3.50 (about 2%)."),
        ("en", "See section 7(f) of the (NA)'s act... or don't ... at -5 degrees, No.7, 3:1."),
        ("en", "Sons & Daughters wrote to a@b.org about C++ and the '90s in C# on .NET."),
        ("en", "Add ½ cup of sugar."),
        ("en", "It gives 5½ tons of CO₂ per m² a year."),
        ("de", "Er sagte: 3,5 Prozent - «gut»."),
        ("bo", "བོད་སྐད། བཀྲ་ཤིས།"),
    ],
)
def test_round_trip(language, text):
    restored = detokenize(tokens_of(text, language), language)
    assert restored.replace("‘", "'").replace("’", "'") == text
