from hypothesis import given
from hypothesis import strategies as st

from systems.text.segmenter.lexicon import build_lexicon, lexicon_clue
from systems.text.segmenter.ngrams import match
from systems.text.segmenter.units import MARGIN, encode
from systems.text.segmenter.variety import count_ngrams


def naive_ranks(text, ngram):
    places = [start for start in range(len(text)) if text.startswith(ngram, start)]
    if len(places) < 2 or set(ngram) & set("。\n"):
        return 0

    def variety(offset):
        return len({at if text[at + offset] in "。\n" else text[at + offset] for at in places})

    frequency, left, right = (
        n.bit_length() for n in (len(places), variety(-1), variety(len(ngram)))
    )
    return frequency << 8 | left << 4 | right


@given(st.lists(st.text("甲乙丙。", max_size=30), max_size=4))
def test_statistics_match_counting(lines):
    units = encode(lines)
    codes = match(count_ngrams(units.symbols), units.symbols, 4)
    for length in (2, 3, 4):
        for start in range(len(units.text) - length):
            ngram = units.text[start : start + length]
            assert codes[length, start] == naive_ranks(units.text, ngram)


@given(st.lists(st.text("甲乙", min_size=1, max_size=7), max_size=8), st.text("甲乙", max_size=12))
def test_lexicon_clue_matches_searching(known, text):
    clue = lexicon_clue(build_lexicon(encode([" ".join(known)])), encode([text]).symbols)
    spans = [(i, j) for i in range(len(text)) for j in range(i + 2, min(i + 6, len(text)) + 1)]
    spans = [(i, j) for i, j in spans if text[i:j] in known]
    for at in range(len(text)):
        begins = max((j - i for i, j in spans if i == at), default=0)
        ends = max((j - i for i, j in spans if j - 1 == at), default=0)
        surrounds = max((j - i for i, j in spans if i < at < j - 1), default=0)
        assert clue[MARGIN + at] == begins << 6 | ends << 3 | surrounds


def test_training_hides_words_that_keep_to_one_part():
    lexicon = build_lexicon(encode(["苹果 香蕉 香蕉", *["的"] * 50, "苹果"]), spread=2)
    assert lexicon_clue(lexicon, encode(["苹果"]).symbols).any()
    assert not lexicon_clue(lexicon, encode(["香蕉"]).symbols).any()
