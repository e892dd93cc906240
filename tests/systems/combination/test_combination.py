from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from systems.combination.consensus import ORDER, expected_matches

segments = st.lists(st.lists(st.integers(0, 2), max_size=6), min_size=1, max_size=4)


def ngrams(words):
    spans = [(i, i + n) for n in range(1, ORDER + 1) for i in range(len(words) - n + 1)]
    return Counter(tuple(words[start:end]) for start, end in spans)


@given(st.lists(segments, min_size=1, max_size=3))
def test_matches_are_clipped_to_expected_counts(lists):
    rows = [(number, words) for number, segment in enumerate(lists) for words in segment]
    votes = np.random.default_rng(0).random((2, len(rows)))

    def expected(vote, segment, ngram):
        return sum(
            p * ngrams(w)[ngram] for p, (n, w) in zip(vote, rows, strict=True) if n == segment
        )

    naive = [
        [
            sum(min(count, expected(vote, n, g)) for g, count in ngrams(words).items())
            for n, words in rows
        ]
        for vote in votes
    ]
    words = np.array([word for _, each in rows for word in each], np.int64)
    lengths, segment = np.array([len(each) for _, each in rows]), np.array([n for n, _ in rows])
    assert expected_matches(words, lengths, segment, votes) == pytest.approx(np.array(naive))
