import numpy as np
import pytest

from campaign.data.drift import Drift, find_drift


@pytest.fixture
def lengths():
    random = np.random.default_rng(0)
    source = random.integers(5, 80, 1000, np.int32)
    return source, (source * random.uniform(2, 4, 1000)).astype(np.int32)


def test_a_stretch_between_two_missing_lines_is_found(lengths):
    source, target = lengths
    assert find_drift(np.delete(source, 200), np.delete(target, 700)) == Drift(201, 700, 500)


def test_a_missing_block_is_found(lengths):
    source, target = lengths
    assert find_drift(source, np.delete(target, range(400, 500))) == Drift(501, 900, 400)


def test_aligned_text_has_no_drift_even_if_sorted_uniform_or_short(lengths):
    source, target = lengths
    order, same = np.argsort(source), np.full(300, 7, np.int32)
    cases = [lengths, (source[order], target[order]), (same, same), (source[:3], target[:0])]
    assert [find_drift(*case) for case in cases] == [None] * 4
