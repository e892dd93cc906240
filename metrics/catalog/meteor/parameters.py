"""Meteor's published parameters."""

from typing import NamedTuple

EXACT, STEM, SYNONYM, PARAPHRASE = range(4)
WEIGHTS = 1.0, 0.6, 0.8, 0.6
"""What a word is worth to each matcher."""


class Parameters(NamedTuple):
    """A function word weighs `1 - delta`, and any other word `delta`."""

    alpha: float
    beta: float
    gamma: float
    delta: float
    stems: bool
    function_words: frozenset[str]


_ENGLISH_FUNCTION_WORDS = """
    the , . to of and a in that for " is on 's it with was as said at he by be from have has are
    his but an this not i will ’ they ) -rrb- ( -lrb- who their had we which were been more or s
    its would about new one after you : also up when there than $ all out her people she year two
    - can if last first “ over other ” into some what so -- no time years could ? 't — '
"""

ENGLISH = Parameters(0.85, 0.2, 0.6, 0.75, True, frozenset(_ENGLISH_FUNCTION_WORDS.split()))
OTHER = Parameters(0.75, 1.4, 0.7, 0.5, False, frozenset())
