import pytest

from sgm import InputError
from systems.search.blocks import MAX_CHARACTERS, in_blocks


@pytest.mark.parametrize(
    ("segments", "sizes"),
    [([], []), (["a b"] * 2001, [1000, 1000, 1]), (["a" * MAX_CHARACTERS] * 7, [6, 1])],
)
def test_a_block_is_bounded_in_segments_and_in_characters(segments, sizes):
    assert list(map(len, in_blocks(segments))) == sizes
    assert max(map(len, in_blocks(segments, size=100)), default=0) <= 100


def test_an_endless_segment_is_refused_at_its_line():
    with pytest.raises(InputError, match=r"^input:2: the segment 'a a .* over 50,000 characters"):
        list(in_blocks(["a", "a " * MAX_CHARACTERS], "input"))
