import math

from hypothesis import given
from hypothesis import strategies as st

from systems.text.splitter import Splitter, known_words

WORDS = st.text("甲乙丙", min_size=1, max_size=6)


def test_rare_words_fall_into_known_parts():
    known = known_words({"北京": 5, "大学": 5, "北京大学": 26, "hello": 1}, min_count=3)
    assert Splitter(known)("北京大学 大学生 hello") == "北京 大学 大学 生 hello"


def test_words_are_not_split_into_false_numbers():
    assert Splitter({"十": 9, "分": 9})("十分 十天") == "十分 十 天"


def test_a_count_of_zero_splits_nothing():
    assert Splitter(known_words({"北京": 5}, min_count=0))("北京大学") == "北京大学"


def all_splits(word, known):
    if not word:
        yield []
    for end in range(1, len(word) + 1):
        if end == 1 or word[:end] in known:
            yield from ([word[:end], *rest] for rest in all_splits(word[end:], known))


@given(WORDS, st.dictionaries(WORDS, st.integers(1, 50)))
def test_the_split_is_the_most_probable(word, known):
    known.pop(word, None)

    def probability(parts):
        return math.prod(known.get(part, 0.5) / (sum(known.values()) + 2) for part in parts)

    parts = Splitter(known)(word).split()
    assert "".join(parts) == word
    assert math.isclose(probability(parts), max(map(probability, all_splits(word, known))))
