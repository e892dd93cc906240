"""METEOR (Denkowski and Lavie 2014), with the alignments of Meteor 1.4 and 1.5."""

from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from metrics.catalog.meteor.candidates import Candidates, match_words
from metrics.catalog.meteor.lexicon import Lexicon, lexicon_of
from metrics.catalog.meteor.parameters import ENGLISH, OTHER, WEIGHTS
from metrics.catalog.meteor.paraphrases import match_paraphrases
from metrics.catalog.meteor.synonyms import load_wordnet, match_synonyms
from metrics.errors import MetricError
from metrics.metric import Metric, columns, ratio
from metrics.references import Batch, Pairs
from metrics.sentences import Floats, Integers, Sentences, offsets_of

if TYPE_CHECKING:
    from metrics.protocols import Protocol


class Meteor(Metric):
    """Statistics: the weight matched and the whole weight, for the hypothesis and then for the
    best reference; the chunks; the words matched on both sides together.

    English has exact and stem matches, and more on request. Other languages have exact ones.
    `synonyms` is a folder of WordNet 3.0, or True for nltk's. `paraphrases` is Meteor's table.

    References can tie and yet add different counts to the corpus. Meteor then keeps the first when
    it reads plain text, and another when it reads SGML: `ties` says which of the two to follow.
    """

    name = "METEOR"
    tokens = "aligned"
    longest_segment = 10_000
    compiled = True

    def __init__(
        self,
        english: bool = True,
        synonyms: bool | Path = False,
        paraphrases: Path | None = None,
        ties: Literal["text", "sgml"] = "text",
    ):
        if not english and (synonyms or paraphrases):
            raise MetricError("METEOR has synonyms and paraphrases only into English; drop them")
        self.parameters = ENGLISH if english else OTHER
        self.synonyms = synonyms
        self.paraphrases = paraphrases
        self.ties = ties

    @classmethod
    def under(cls, protocol: "Protocol", form: str, order: int | None) -> Self:
        """Ties follow the runs of Meteor that each setting is checked against."""
        as_text = protocol.english and protocol.tokenizer(cls.tokens).cased
        ties: Literal["text", "sgml"] = "text" if as_text else "sgml"
        return cls(protocol.english, protocol.synonyms, protocol.paraphrases, ties)

    @property
    def variant(self) -> dict[str, str]:
        extras = self.parameters.stems, self.synonyms, self.paraphrases
        names = compress(("stem", "synonym", "paraphrase"), extras)
        return {"match": "+".join(["exact", *names]), "ties": self.ties}

    def statistics(self, batch: Batch) -> Floats:
        from metrics.catalog.meteor.beam import best_alignments

        pairs = batch.pairs
        lexicon = lexicon_of(batch, self.parameters)
        matches, chunks = best_alignments(self._candidates(batch, lexicon), pairs)
        sides = (
            (pairs.hypotheses, matches.hypothesis_start, matches.hypothesis_length),
            (pairs.references, matches.reference_start, matches.reference_length),
        )
        weights = [part for side in sides for part in self._weigh(matches, lexicon, *side)]
        sizes = matches.hypothesis_length + matches.reference_length
        matched = np.bincount(matches.pair, sizes, len(chunks))
        perfect = (chunks == 1) & (matched == pairs.hypothesis_lengths + pairs.reference_lengths)
        rows = columns(*weights, chunks - perfect, matched)
        turns = [_sgml_turns(pairs)] if self.ties == "sgml" else []
        return rows[pairs.best(-self.score(rows), *turns)]

    def score(self, totals: Floats) -> Floats:
        alpha, beta, gamma = self.parameters.alpha, self.parameters.beta, self.parameters.gamma
        precision = ratio(totals[..., 0], totals[..., 1])
        recall = ratio(totals[..., 2], totals[..., 3])
        mean = ratio(1, ratio(1 - alpha, precision) + ratio(alpha, recall))
        fragmentation = ratio(2 * totals[..., 4], totals[..., 5])
        return mean * (1 - gamma * fragmentation**beta)

    def _candidates(self, batch: Batch, lexicon: Lexicon) -> Candidates:
        found = [match_words(batch, lexicon)]
        if self.synonyms:
            folder = None if self.synonyms is True else Path(self.synonyms)
            found.append(match_synonyms(batch, load_wordnet(folder)))
        if self.paraphrases:
            found.append(match_paraphrases(batch, self.paraphrases))
        return Candidates.merge(found)

    def _weigh(
        self,
        matches: Candidates,
        lexicon: Lexicon,
        side: Sentences,
        starts: Integers,
        lengths: Integers,
    ) -> tuple[Floats, Floats]:
        """For one side of each pair, the weight of its matched words and of all its words.

        The sums are made in Meteor's order, since their rounding can choose between references.
        """
        delta, pairs = self.parameters.delta, len(side.offsets) - 1
        is_function = lexicon.is_function[side.words]
        matched, whole = np.zeros((2, pairs))
        for weight, is_counted in (delta, ~is_function), (1 - delta, is_function):
            before = offsets_of(is_counted)
            counts = before[starts + lengths] - before[starts]
            for matcher, worth in enumerate(WEIGHTS):
                own = matches.matcher == matcher
                matched += np.bincount(matches.pair[own], counts[own], pairs) * worth * weight
            whole += np.diff(before[side.offsets]) * weight
        return matched, whole


def _sgml_turns(pairs: Pairs) -> Integers:
    """Meteor tries the references of an SGML file in Java's hash order of their names.

    For the usual names that is ref3, ref2, ref1, and then the rest from the last to ref4.
    """
    position = np.arange(len(pairs.hypothesis)) - pairs.firsts[pairs.hypothesis]
    return np.where(position < 3, -position - len(position), -position)
