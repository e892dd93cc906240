"""Meteor's synonym matcher, on the index files of WordNet 3.0."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from metrics.catalog.meteor.candidates import Candidates, join
from metrics.catalog.meteor.parameters import SYNONYM
from metrics.errors import MetricError
from metrics.ngrams import pack, unpack
from metrics.references import Batch
from metrics.sentences import Integers, Sentences

_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
_RULES = """
    s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y es>e es> ed>e ed> ing>e ing>
    er> est> er>e est>e
"""
_ENDINGS = [rule.split(">") for rule in _RULES.split()]
# A synset's number is its place in a file, and Debian's corrections to the text move some.
# Meteor matches equal numbers across parts of speech, so it needs Princeton's.
_DEBIAN_MOVES = {"verb": (range(613_036, 2_422_967), 18), "adj": (range(1_681_478, 10**8), 1)}
_CURE = "run `python -m nltk.downloader wordnet`, or name the folder that holds its index.noun"


class WordNet:
    """Synset numbers by word. As in Meteor, the part of speech is ignored."""

    def __init__(self, read: Callable[[str], str]):
        self._synsets: dict[str, list[int]] = defaultdict(list)
        self._bases: dict[str, list[str]] = defaultdict(list)
        for part in _PARTS_OF_SPEECH:
            index = read(f"index.{part}")
            if "WordNet 3.0" not in index:
                raise ValueError(f"index.{part} is of another version")
            moved, by = _DEBIAN_MOVES.get(part, (range(0), 0))
            if f" {moved.start:08} " not in index:
                by = 0
            for line in index.splitlines():
                if not line.startswith(" "):
                    word, _, senses, *fields = line.split()
                    numbers = map(int, fields[-int(senses) :])
                    self._synsets[word] += [n - by if n in moved else n for n in numbers]
            for line in read(f"{part}.exc").splitlines():
                form, *bases = line.split()
                self._bases[form] += bases

    def synsets(self, word: str) -> list[int]:
        """Those of the word and of its base forms."""
        forms = word, *(self._bases.get(word) or self._regular_base(word))
        return list({synset for form in forms for synset in self._synsets.get(form, ())})

    def _regular_base(self, word: str) -> list[str]:
        if word.endswith("ss") or len(word) <= 2:
            return []
        bases = (word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old))
        return [base for base in bases if base in self._synsets][:1]


@cache
def load_wordnet(folder: Path | None) -> WordNet:
    """The WordNet in `folder`, or else nltk's."""
    try:
        if folder:
            return WordNet(lambda name: (folder / name).read_text("utf-8"))
        return WordNet(_read_from_nltk)
    except (OSError, LookupError, ValueError) as error:
        problem = f"{folder} does not hold it ({error})" if folder else "nltk does not have it"
        raise MetricError(f"synonyms need WordNet 3.0, and {problem}; {_CURE}") from error


def _read_from_nltk(name: str) -> str:
    from nltk.data import find

    try:
        file = find(f"corpora/wordnet/{name}")
    except LookupError:
        file = find(f"corpora/wordnet.zip/wordnet/{name}")
    with file.open() as stream:
        return str(stream.read(), "utf-8")


def match_synonyms(batch: Batch, wordnet: WordNet) -> Candidates:
    """Every two unequal words of a pair that share a synset."""
    hypotheses, references = batch.pairs.hypotheses, batch.pairs.references
    hypothesis_places, offered = _senses(hypotheses, batch, wordnet)
    reference_places, wanted = _senses(references, batch, wordnet)
    offers, wants = join(offered, wanted, batch)
    places = np.unique(pack(reference_places[wants], hypothesis_places[offers]))
    reference, hypothesis = unpack(places)
    unequal = hypotheses.words[hypothesis] != references.words[reference]
    reference, hypothesis = reference[unequal], hypothesis[unequal]
    matcher = np.full(len(reference), SYNONYM)
    return Candidates.of_words(references.owners()[reference], matcher, hypothesis, reference)


def _senses(side: Sentences, batch: Batch, wordnet: WordNet) -> tuple[Integers, Integers]:
    """For each synset of each word: the word's place, and a key of its pair and the synset."""
    words, which = np.unique(side.words, return_inverse=True)
    tokens = (batch.references.vocabulary[word] for word in words.tolist())
    senses = Sentences.of(map(wordnet.synsets, tokens)).take(which)
    places = senses.owners()
    return places, pack(side.owners()[places], senses.words)
