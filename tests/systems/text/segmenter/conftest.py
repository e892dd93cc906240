"""A small artificial language, so that the right segmentation is known."""

import random
from types import SimpleNamespace

import pytest

from systems.step import InputFile
from systems.text.segmenter.settings import SegmenterSettings
from systems.text.segmenter.training import train_segmenter


def invent_words(chance, characters, count, lengths):
    return sorted(
        {"".join(chance.sample(characters, chance.choice(lengths))) for _ in range(count)}
    )


@pytest.fixture(scope="session")
def language(tmp_path_factory):
    """General text, and a domain whose terms are made of characters that general text lacks."""
    chance = random.Random(0)
    characters = [chr(0x5000 + offset) for offset in range(500)]
    general = invent_words(chance, characters[:400], 900, (1, 2, 2, 3))
    terms = invent_words(chance, characters[400:], 20, (2, 3))
    english = {word: f"word{number}" for number, word in enumerate(general + terms)}

    def sentences(count, words):
        weights = [1 / (rank % 300 + 3) for rank in range(len(words))]
        return [chance.choices(words, weights, k=chance.randint(4, 10)) for _ in range(count)]

    corpus = tmp_path_factory.mktemp("segmented") / "general.txt"
    corpus.write_text("".join(" ".join(s) + "\n" for s in sentences(1500, general)), "utf-8")
    domain = sentences(900, terms + general)
    return SimpleNamespace(
        corpus=InputFile(corpus),
        general=sentences(100, general),
        domain=domain[:100],
        raw=["".join(words) for words in domain[100:]],
        bitext=[("".join(words), " ".join(map(english.get, words))) for words in domain[100:]],
    )


@pytest.fixture(scope="session")
def segmenter(language):
    return train_segmenter([language.corpus], language.raw, language.bitext, SegmenterSettings())
