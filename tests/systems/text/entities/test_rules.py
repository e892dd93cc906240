from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.text.entities import chinese, english
from systems.text.entities.numerals import read_chinese, read_english, spell_chinese, spell_english
from systems.text.entities.recognizer import Recognizer
from systems.text.entities.values import PERCENT, Date, Quantity, Time

INTO_ENGLISH, INTO_CHINESE = Recognizer("zh", "en"), Recognizer("en", "zh")


def translations(recognizer, line):
    return [recognizer.translate(entity.value)[0] for entity in recognizer.in_source(line)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("一点五亿", "150 million"),
        ("1.5亿", "150 million"),
        ("三万五千", "35,000"),
        ("人数三万五", "35,000"),
        ("一百零五个", "105"),
        ("一亿二千万", "120 million"),
        ("3万5千", "35,000"),
        ("2.4万亿", "2.4 trillion"),
        ("三十多万人", "300,000"),
        ("5千克", "5"),
        ("3至5万人", "30,000|50,000"),
        ("下降7%至8万", "7%|80,000"),
        ("二十五岁", "twenty-five"),
        ("第三", "third"),
        ("第22届", "22nd"),
        ("第3章", "3"),
        ("40周年", "40th"),
        ("百分之二十", "20%"),
        ("百分之三点五", "3.5%"),
        ("百分之百", "100%"),
        ("32亿美元", "$3.2 billion"),
        ("人民币5亿元", "500 million yuan"),
        ("二〇一三年", "2013"),
        ("二〇一三年十月", "October 2013"),
        ("2013年10月05日", "October 5, 2013"),
        ("十二月二十二号", "December 22"),
        ("1至8月", "January|August"),
        ("7月26-28日", "July 26|the 28th"),
        ("三个月", "three"),
        ("下午三点半", "3:30 p.m."),
        ("早上六点", "6 a.m."),
        ("晚上12点", "12 a.m."),
        ("八点一刻", "8:15"),
        ("两点四十五分", "2:45"),
        ("周三十点半", "10:30"),
        ("14时05分", "14:05"),
        ("编号007", "007"),
        ("G20和COVID-19", "G20|COVID-19"),
        ("在Sons & Daughters吃饭", "Sons & Daughters"),
        ("见(https://a.org/X_(y)?q=1&r=2)。", "https://a.org/X_(y)?q=1&r=2"),
    ],
)
def test_into_english(line, expected):
    assert translations(INTO_ENGLISH, line) == expected.split("|")


@pytest.mark.parametrize(
    "line",
    [
        *("一起", "十分", "万一", "千万别走", "统一", "一点", "一个", "星期三", "十万火急"),
        *("三三两两", "七八个", "几十万", "十三陵", "老百姓", "有一点十分明确", "90年代"),
    ],
)
def test_chinese_words_that_are_no_numbers(line):
    assert INTO_ENGLISH.in_source(line) == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("$3.2 billion", "32亿美元"),
        ("US$5m and £2bn", "500万美元|20亿英镑"),
        ("RMB 150 million", "1.5亿元"),
        ("two hundred and five thousand euros", "20.5万欧元"),
        ("a million", "100万"),
        ("between one million and two million", "100万|200万"),
        ("3 to 5 million", "300万|500万"),
        ("up 4% to 9 million", "4%|900万"),
        ("twenty per cent, 3.5%", "20%|3.5%"),
        ("Twenty-five", "二十五"),
        ("the twenty-first, the 3rd", "第二十一|第3"),
        ("the 21st century", "21"),
        ("October 2013", "2013年10月"),
        ("Oct. 5th, 2013", "2013年10月5日"),
        ("5 October 2013", "2013年10月5日"),
        ("in May 300 came", "5月|300"),
        ("on the 25th,", "25日"),
        ("3:30 p.m. or 9am or 14:05", "下午3:30|上午9点|14:05"),
        ("Call os.path.join(a, b) with --dry-run.", "os.path.join(a, b)|--dry-run"),
        ("Set MAX_SIZE in /etc/app.conf.", "MAX_SIZE|/etc/app.conf"),
        ("Mail Li@Mail.cn (www.Site.cn).", "Li@Mail.cn|www.Site.cn"),
        ("Run `make test` on 3.11.4", "`make test`|3.11.4"),
    ],
)
def test_into_chinese(line, expected):
    assert translations(INTO_CHINESE, line) == expected.split("|")


@pytest.mark.parametrize(
    "line",
    ["May I see April?", "someone often tended", "COVID-19, G20, 5G, the 1990s", "e.g. file(s)"],
)
def test_english_words_that_are_no_entities(line):
    assert INTO_CHINESE.in_source(line) == []


def test_other_languages_have_whole_numbers_and_literals():
    line = "3,5 fois 12 sur www.a.fr"
    assert translations(Recognizer("fr", "en"), line) == ["12", "www.a.fr"]


def test_only_values_on_both_sides_are_formulaic():
    source, target = INTO_ENGLISH.in_pair("5人和7人在2013年", "In 2013, five people and 9 people")
    assert [entity.formulaic for entity in source] == [True, False, True]
    assert [entity.kind for entity in target if entity.formulaic] == ["$YEAR", "$NUMBER"]


@given(st.integers(0, 99))
def test_spelt_numbers_read_back(number):
    assert read_chinese(spell_chinese(number)) == read_english(spell_english(number)) == number


AMOUNTS = st.builds(
    lambda n, power: Decimal(n * 10**power), st.integers(1, 9999), st.integers(2, 11)
)
VALUES = st.one_of(
    st.builds(Quantity, AMOUNTS, st.sampled_from(["", "USD", "EUR", "CNY", "JPY"])),
    st.builds(Quantity, st.decimals(0, 200, places=1), st.just(PERCENT)),
    st.builds(Date, st.integers(1000, 2999), st.integers(1, 12), st.integers(0, 31)),
    st.builds(Time.of, st.integers(0, 23), st.integers(0, 59), st.none() | st.booleans()),
)


@pytest.mark.parametrize("grammar", [chinese, english])
@given(VALUES)
def test_written_values_read_back(grammar, value):
    assert [entity.value for entity in grammar.find(grammar.write(value)[0])] == [value]


@pytest.mark.parametrize("recognizer", [INTO_ENGLISH, INTO_CHINESE])
@given(
    st.lists(
        st.sampled_from(
            [
                *"019.,:-% $一两十百万亿点分第年月日多元至零",
                "下午",
                "百分之",
                "May",
                "one",
                "th",
                " million",
            ]
        )
    ).map("".join)
)
def test_entities_are_in_order_and_can_be_written(recognizer, line):
    position = 0
    for entity in recognizer.in_source(line):
        assert position <= entity.start < entity.end <= len(line)
        assert all(recognizer.translate(entity.value))
        position = entity.end
