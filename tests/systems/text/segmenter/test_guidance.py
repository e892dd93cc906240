import numpy as np

from systems.align.links import Links
from systems.text.segmenter.guidance import suggested_joins
from systems.text.segmenter.units import encode, words


def test_only_usual_joins_are_suggested():
    units = encode(["函数很好", "函数很好", "函数很好", "函 数"])
    english = [1, 1, 2, 2, 4, 4, 5, 6, 8, 9, 10, 11, 13, 13]
    links = Links(np.flatnonzero(units.inner).astype(np.int32), np.array(english, np.int32))
    assert words(units, ~suggested_joins(units, links)) == [
        ["函数", "很", "好"],
        ["函数", "很", "好"],
        ["函", "数", "很", "好"],
        ["函", "数"],
    ]
