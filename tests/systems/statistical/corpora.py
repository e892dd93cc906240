"""Model-written corpora, and segments that are in neither."""

from itertools import islice

from tests.grammar import sentences

PAIRS = [("".join(words), english) for words, english in islice(sentences(), 440)]
SOURCES = tuple(chinese for chinese, _ in PAIRS[400:])
CORPORA = {
    "small": [*PAIRS[:400], ("他们会来。", "They'll come."), ("我们会来。", "We'll come.")],
    "more": [(zh.replace("杯子", "钢琴"), en.replace("cup", "piano")) for zh, en in PAIRS[:400]],
}
