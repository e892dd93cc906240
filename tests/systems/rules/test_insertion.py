import numpy as np
import pytest

from systems.rules import insertion
from systems.rules.index import TOKEN, UNALIGNED, Side

THE, OF, CAT = 100, 101, 102


@pytest.mark.parametrize(("block", "most"), [(10**6, 120), (7, 120), (40, 3)])
def test_the_words_most_often_unaligned_are_found_in_blocks_and_in_a_sample(
    monkeypatch, block, most
):
    monkeypatch.setattr(insertion, "_BLOCK", block)
    monkeypatch.setattr(insertion, "_MOST_BLOCKS", most)
    words = np.array([THE, CAT, OF, CAT] * 100, np.int32)
    tokens = np.zeros((len(words), 2), TOKEN)
    tokens["high"][words == THE] = tokens["high"][words == OF, 0] = UNALIGNED
    first = np.searchsorted(np.sort(words), np.arange(CAT + 2))
    found, logps = insertion.spontaneous_words(Side(words, words.argsort(), first, tokens), 5)
    assert found.tolist() == [THE, OF]
    assert np.exp(logps) == pytest.approx([1 / 4, 1 / 8])
