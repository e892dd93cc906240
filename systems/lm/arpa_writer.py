"""Writing a language model as an ARPA file."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics.jit import inline, kernel
from systems.arrays import Longs, offsets_of
from systems.corpus import BOUNDARY, RESERVED
from systems.lm.ngrams import NGrams
from systems.threads import batches

Bytes = NDArray[np.uint8]

_ESCAPED = {"<s>": "&lt;s&gt;", "</s>": "&lt;/s&gt;", "<unk>": "&lt;unk&gt;"}
_LOG10_E = 1 / math.log(10)
_DECIMALS = 6
_NUMBER_BYTES = 16
_TAB, _NEWLINE, _SPACE, _MINUS, _POINT, _ZERO = b"\t\n -.0"


class Spellings(NamedTuple):
    """The words in UTF-8, end to end. `<s>` comes last."""

    text: Bytes
    offsets: Longs


def format_arpa(ngrams: NGrams, vocabulary: list[str]) -> Iterator[bytes]:
    """The file, in pieces. A word that is spelt like `<s>` is written `&lt;s&gt;`."""
    words = ["</s>", "<unk>", *(_ESCAPED.get(w, w) for w in vocabulary[len(RESERVED) :]), "<s>"]
    encoded = [word.encode() for word in words]
    spellings = Spellings(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(map(len, encoded)))
    longest = max(map(len, encoded))
    yield b"\\data\\\n"
    for order, size in enumerate(np.diff(ngrams.first)[1:], start=1):
        yield b"ngram %d=%d\n" % (order, size + (order == 1))
    for order in range(1, ngrams.order + 1):
        yield b"\n\\%d-grams:\n" % order
        if order == 1:
            backoff = b"\t%f" % (ngrams.backoff[ngrams.first[1] + BOUNDARY] * _LOG10_E)
            yield b"-99\t<s>" + backoff * (ngrams.order > 1) + b"\n"
        line = 2 * _NUMBER_BYTES + order * (longest + 1)
        buffer = np.empty(max(1 << 24, line), np.uint8)
        first, last = ngrams.first[order : order + 2].tolist()
        for start, end in batches(last - first, len(buffer) // line):
            size = _write_lines(ngrams, spellings, order, first + start, first + end, buffer)
            yield buffer[:size].tobytes()
    yield b"\n\\end\\\n"


@kernel
def _write_lines(
    ngrams: NGrams, spellings: Spellings, order: int, start: int, end: int, out: Bytes
) -> int:
    words, size = np.empty(order, np.int32), 0
    for ngram in range(start, end):
        context = ngram
        for index in range(order - 1, -1, -1):
            words[index], context = ngrams.word[context], ngrams.context[context]
        if order > 1 and words[0] == BOUNDARY:
            words[0] = len(spellings.offsets) - 2
        size = _write_logarithm(ngrams.logp[ngram], out, size)
        for index, word in enumerate(words):
            size = _put(_SPACE if index else _TAB, out, size)
            for place in range(spellings.offsets[word], spellings.offsets[word + 1]):
                size = _put(spellings.text[np.uint64(place)], out, size)
        if order < len(ngrams.first) - 2 and words[-1] != BOUNDARY:
            size = _write_logarithm(ngrams.backoff[ngram], out, _put(_TAB, out, size))
        size = _put(_NEWLINE, out, size)
    return size


@inline
def _put(byte: int, out: Bytes, size: int) -> int:
    out[np.uint64(size)] = byte
    return size + 1


@inline
def _write_logarithm(natural: float, out: Bytes, size: int) -> int:
    if natural < 0:
        size = _put(_MINUS, out, size)
    digits = int(min(abs(natural) * _LOG10_E, 100.0) * 10**_DECIMALS + 0.5)
    length = _DECIMALS + 2 + (digits >= 10 ** (_DECIMALS + 1)) + (digits >= 10 ** (_DECIMALS + 2))
    for place in range(size + length - 1, size - 1, -1):
        if place == size + length - 1 - _DECIMALS:
            _put(_POINT, out, place)
        else:
            _put(_ZERO + digits % 10, out, place)
            digits //= 10
    return int(size + length)
