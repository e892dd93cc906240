from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems.text.model import TextModel
from systems.text.source import ORIGINS, PLACEHOLDERS, Draft

TEXT = st.text() | st.lists(
    st.sampled_from([*"我王明三万多元点年 1.,-'\"“(/_İß", "北京", "Tom", "$NUMBER", "www.a.cn"])
).map("".join)


def finish(model, *draft):
    return model.finish([Draft(*draft)])[0]


def by_fallbacks(model, line):
    """What a decoder that has learnt nothing writes."""
    source = model.prepare(line)
    linked = [(word, at) for at, words in enumerate(source.fallbacks) for word in words]
    return finish(model, source, [word for word, _ in linked], [at for _, at in linked])


def restore(model, words):
    return finish(model, model.prepare(""), words.split(), [-1] * len(words.split()))


def offers(model, line, origin):
    """For each option of an origin, the source that it covers and its final text."""
    source = model.prepare(line)
    return [
        (
            " ".join(source.tokens[option.start : option.end]),
            finish(model, source, option.words, [option.start] * len(option.words)),
        )
        for option in source.options
        if option.origin == origin
    ]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("nato talks", "NATO talks"),
        ("we 're late", "We're late"),
        ('" the gate is shut . "', '"The gate is shut."'),
        ("“ we like beijing . ”", '"We like Beijing."'),
        ("we like 北京 spring", "We like spring"),
        ("we like $NUMBER spring", "We like spring"),
        ("", ""),
    ],
)
def test_finishing(into_english, words, text):
    assert restore(into_english, words) == text


def test_references_are_comparable_with_filled_output(into_english):
    source = into_english.prepare("2013年10月5日32亿美元")
    assert source.tokens == ["$DATE", "$MONEY"]
    filled = [word for fill in source.fills for word in fill]
    assert filled == into_english.target_tokens("October 5 , 2013 $3.2 billion")


def test_placeholders_follow_their_links(into_english):
    source = into_english.prepare("3和4")
    words = ["$NUMBER", "and", "$NUMBER"]
    assert finish(into_english, source, words, [2, 1, 0]) == "4 and 3"
    assert finish(into_english, source, words, [-1, 1, 0]) == "4 and 3"


def test_addresses_and_names_pass_into_english(into_english):
    line = "eBay的de Gaulle，见https://A.cn/x_Y?q=1，pH《os.path》。"
    expected = 'eBay de Gaulle, https://A.cn/x_Y?q=1, pH "os.path".'
    assert by_fallbacks(into_english, line) == expected


def test_addresses_and_names_pass_into_chinese(into_chinese):
    line = 'McKay Smith: "see https://A.cn/x?q=1, f(a, b)" (well-known).'
    expected = "McKay Smith：“see https://A.cn/x?q=1，f(a, b)”（well-known）。"
    assert by_fallbacks(into_chinese, line) == expected


def test_a_letter_of_the_source_does_not_capitalise_the_article(workshop):
    model = workshop.prepare(workshop.task([("这是一只猫", "It is a cat")])).model
    words = ["it", "is", "a", "cat", "a"]
    assert finish(model, model.prepare("A是猫"), words, [1, 1, -1, 2, 0]) == "It is a cat A"


def test_a_date_can_start_a_sentence(into_english):
    assert by_fallbacks(into_english, "25日，26日") == "The 25th, the 26th"


def test_small_numbers_are_words_with_options(into_english, into_chinese):
    assert offers(into_english, "我们有三本书", "rule") == [("三", "Three"), ("三", "3")]
    assert offers(into_chinese, "two gates", "rule") == [("two", "两"), ("two", "二"), ("two", "2")]


@pytest.mark.parametrize(
    ("line", "pinyin"),
    [("曾志伟来了", "Zeng Zhiwei"), ("他在赣州市", "Ganzhou"), ("我们喜欢西安", "Xi'an")],
)
def test_unknown_names_are_offered_in_pinyin(into_english, line, pinyin):
    assert pinyin in [text for _, text in offers(into_english, line, "romanised")]


def test_known_names_and_other_words_are_not(into_english, workshop):
    assert offers(into_english, "北京非常隆重", "romanised") == []
    assert offers(workshop.prepare(romanise=False).model, "他在赣州市", "romanised") == []


def test_unknown_words_are_split_then_dropped_or_kept(into_english, workshop):
    assert into_english.prepare("北京大学").tokens == ["北京", "大学"]
    assert by_fallbacks(into_english, "饕餮。") == "."
    assert by_fallbacks(workshop.prepare(unknown_words="keep").model, "饕餮。") == "饕餮."


def test_recasing_can_be_off(workshop):
    assert restore(workshop.prepare(recasing="none").model, "nato talks .") == "nato talks."


def test_glossary(workshop):
    entries = [
        "# terms",
        "",
        "饕餮\tTaoTie beast",
        "5G 网络\tfifth-generation network",
        "京\tCapital",
    ]
    model = workshop.prepare(glossary=workshop.file(entries)).model
    assert offers(model, "北京的饕餮用5g网络", "glossary") == [
        ("饕餮", "TaoTie beast"),
        ("5g 网 络", "Fifth-generation network"),
    ]
    assert by_fallbacks(model, "饕餮") == "TaoTie beast"


@pytest.mark.parametrize(
    "entry", ["hash table\t散列表", "散列表\thash table", '"hash table"\t"散列表"\t']
)
def test_english_terms_match_whole_words_in_any_case(workshop, entry):
    task = workshop.task([("hello", "你好")], ("en", "zh"))
    model = workshop.prepare(task, glossary=workshop.file([entry])).model
    assert offers(model, "A Hash Table, a hash tablet", "glossary") == [("hash table", "散列表")]


def test_a_bad_glossary_line_is_named(workshop):
    with pytest.raises(InputError, match=r":2: write a term, a tab"):
        workshop.prepare(glossary=workshop.file(["猫\tcat", "狗 dog"]))


def test_between_cased_languages_known_words_are_recased(workshop):
    task = workshop.task([("Le train est ici.", "The train is here.")], ("fr", "en"))
    model = workshop.prepare(task).model
    source = model.prepare("Train de McKay")
    assert finish(model, source, ["the", "mckay", "train"], [-1, 2, 0]) == "The McKay train"


def test_another_format_is_refused(tmp_path):
    (tmp_path / "text.json").write_text('{"format": 0}')
    with pytest.raises(InputError, match="train it again"):
        TextModel.load(tmp_path)


@given(TEXT)
def test_any_line_keeps_the_contract(into_english, into_chinese, line):
    for model in (into_english, into_chinese):
        source = model.prepare(line)
        for token, fill, fallback in zip(
            source.tokens, source.fills, source.fallbacks, strict=True
        ):
            assert bool(fill) == (token in PLACEHOLDERS)
            assert fallback == (token,) or not fill
            assert all(word.split() == [word] for word in (token, *fill, *fallback))
        for start, end, words, origin in source.options:
            assert 0 <= start < end <= len(source.tokens)
            assert words
            assert origin in ORIGINS
        assert by_fallbacks(model, line).count("$NUMBER") <= line.count("$NUMBER")
    assert not any("\u4e00" <= each <= "\u9fff" for each in by_fallbacks(into_english, line))


def test_a_stray_bracket_is_dropped_unless_the_source_has_one(into_english):
    words, links = ["a", ")", "(", "b", ")", "(", "c"], [-1] * 7
    assert finish(into_english, into_english.prepare("猫（狗）"), words, links) == "A (b) c"
    assert finish(into_english, into_english.prepare("猫）狗"), words, links) == "A) (b) (c"


@pytest.mark.parametrize(
    ("line", "words", "links", "text"),
    [
        ('we like "spring" too', "我们 喜欢 “ 春天 了", [0, 1, 2, 3, 5], "我们喜欢“春天”了"),
        ("we like 'spring' too", "我们 喜欢 “ 春天 ’ 了", [0, 1, 2, 3, 4, 5], "我们喜欢“春天”了"),
        ('"spring" we like', "我们 喜欢 ” 春天 “", [3, 4, 2, 1, 0], "我们喜欢“春天”"),
        ("we like spring", "我们 喜欢 春天 ”", [0, 1, 2, 2], "我们喜欢春天"),
        ("the students' spring", "学生 ’ 春天", [1, 2, 3], "学生春天"),
        ('"we like spring', "“ 我们 喜欢 春天", [0, 1, 2, 3], "“我们喜欢春天"),
    ],
)
def test_quotes_are_paired_as_in_the_source(into_chinese, line, words, links, text):
    assert finish(into_chinese, into_chinese.prepare(line), words.split(), links) == text


@given(st.lists(st.tuples(st.sampled_from("“”我"), st.integers(-1, 9))))
def test_any_output_of_a_balanced_source_is_balanced(into_chinese, output):
    source = into_chinese.prepare('a "b c" d "e" f')
    text = finish(into_chinese, source, [word for word, _ in output], [at for _, at in output])
    assert text.count("我") == sum(word == "我" for word, _ in output)
    depths = list(accumulate(({"“": 1, "”": -1}.get(each, 0) for each in text), initial=0))
    assert min(depths) == depths[-1] == 0


def test_a_bracket_that_touches_its_neighbours_has_a_partner(into_english):
    assert restore(into_english, "rule 7 ￭(￭ f )") == "Rule 7(f)"


def test_a_suffix_keeps_its_dot(into_chinese, into_english):
    assert by_fallbacks(into_chinese, "the .pkg or .tar.gz.") == "the .pkg or .tar.gz。"
    assert by_fallbacks(into_english, "饕餮.pkg饕餮") == ".pkg"
    assert by_fallbacks(into_english, "饕餮.iPhone饕餮") == ". iPhone"
