"""Minimum-Bayes-risk choice among the candidates of several systems (after DeNero et al. 2009).

A candidate has a feature for each system: how many of its n-grams that system is expected to have.
Its length is one more feature.
"""

from collections.abc import Sequence

import numpy as np

from metrics.protocols import Tokenizer
from metrics.sentences import Sentences, Vocabulary, owners_of
from systems.arrays import Doubles, Floats, Ints, Longs, offsets_of
from systems.kind import Candidate

ORDER = 4

Proposals = Sequence[Sequence[Sequence[Candidate]]]
"""By system and segment."""


class Ballot:
    """All the candidates, sorted by segment, with their features."""

    def __init__(self, proposals: Proposals, tokenize: Tokenizer):
        rows = [
            (segment, system, candidate)
            for segment, by_system in enumerate(zip(*proposals, strict=True))
            for system, candidates in enumerate(by_system)
            for candidate in candidates
        ]
        self.texts = [candidate.text for *_, candidate in rows]
        self.segment: Ints = np.array([segment for segment, *_ in rows], np.int32)
        votes = np.zeros((len(proposals), len(rows)))
        for index, (_, system, candidate) in enumerate(rows):
            votes[system, index] = candidate.probability
        vocabulary = Vocabulary()
        sentences = Sentences.of(vocabulary.encode(tokenize(text.lower())) for text in self.texts)
        words, lengths = sentences.words.astype(np.int64), sentences.lengths()
        matches = expected_matches(words, lengths, self.segment, votes)
        self.features: Floats = np.vstack([matches, lengths]).T.astype(np.float32, order="C")


def expected_matches(words: Longs, lengths: Longs, segment: Ints, votes: Doubles) -> Doubles:
    """For each row of `votes` and each sentence, its n-grams clipped to their expected counts.

    A row of `votes` is a distribution over the sentences of each segment.
    """
    owner = owners_of(lengths)
    ends, starts = offsets_of(lengths)[1:][owner], np.arange(len(words))
    ngrams, matches = segment[owner].astype(np.int64), np.zeros(votes.shape)
    # An n-gram's number stands for its segment and its words, and grows a word with each order.
    for offset in range(ORDER):
        fits = starts + offset < ends[starts]
        starts = starts[fits]
        keys = ngrams[fits] * (words.max(initial=0) + 1) + words[starts + offset]
        ngrams = np.unique(keys, return_inverse=True)[1]
        pairs, counts = np.unique(ngrams * len(lengths) + owner[starts], return_counts=True)
        ngram, sentence = np.divmod(pairs, len(lengths))
        for total, vote in zip(matches, votes, strict=True):
            expected = np.bincount(ngram, counts * vote[sentence])
            total += np.bincount(sentence, np.minimum(counts, expected[ngram]), len(lengths))
    return matches
