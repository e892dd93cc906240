from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from systems.corpus import RESERVED, numbering, save_vocabulary
from systems.statistical.vocabulary import ABSENT, Numbering, Vocabulary

WORDS = st.text("ab\0\r猫😀", max_size=3)


@given(st.lists(WORDS, unique=True), st.lists(WORDS))
def test_a_stored_vocabulary_answers_as_a_dict_does(stored, asked):
    stored = [*RESERVED, *stored]
    with TemporaryDirectory() as folder:
        save_vocabulary(stored, Path(folder))
        vocabulary = Vocabulary(Path(folder))
    expected = [stored.index(word) if word in stored else ABSENT for word in asked]
    assert vocabulary.ids(asked).tolist() == expected

    ours, twin = Numbering(vocabulary), numbering(stored)
    assert [ours[word] for word in asked] == [twin[word] for word in asked]
    assert ours.words(np.arange(len(twin))) == list(twin)
