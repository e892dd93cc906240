"""A made-up pair of languages, as word numbers, in which text of any size keeps saying new things.

The target is a hierarchical Pitman-Yor language model (Teh 2006) that needs no memory. Each context
has an endless, heavy-tailed list of continuations, and a hash of the context and the place in that
list is the randomness with which the next shorter context draws that continuation.
"""

import numpy as np

from metrics.jit import inline, kernel, leaf
from systems.arrays import Doubles, Ints, Longs
from systems.table import mix

END = 0
"""Follows each sentence. The words count from 1, the most frequent first."""
SHORTEST, LONGEST = 5, 70

TAILS = np.array([(430, 0.62), (12.5, 0.76), (1.7, 0.8), (0.19, 0.87), (0.15, 0.9)])
"""For contexts of 0 to 4 words, a spread and an exponent: n draws find about n ** exponent kinds.
They are fitted to the numbers of n-grams in English news."""
_ENDING, _GRAMMATICAL = 1 / 22, 0.45
"""The shares of draws that end the sentence, and that end it or give a very common word."""
_FUNCTION_WORDS, _PARTICLES = 30, 5


def target_text(random: np.random.Generator, sentences: int) -> Ints:
    words = np.empty(sentences * (LONGEST + 1), np.int32)
    return words[: _write(TAILS, random.integers(2**62, size=1), sentences, words)]


def source_text(random: np.random.Generator, target: Ints) -> Ints:
    """A loose translation: words have several senses, go missing, come in twos and move."""
    words = np.empty(3 * len(target), np.int32)
    return words[: _translate(random.integers(2**62, size=1), target, words)]


@kernel
def _write(tails: Doubles, state: Longs, sentences: int, words: Ints) -> int:
    size = 0
    for _ in range(sentences):
        start = size
        while size - start < LONGEST:
            words[size] = _next_word(tails, words[start:size], _noise(state))
            if words[size] != END:
                size += 1
            elif size - start >= SHORTEST:
                break
        words[size] = END
        size += 1
    return size


@leaf
def _next_word(tails: Doubles, sentence: Ints, noise: int) -> int:
    for length in range(min(len(sentence) + 1, len(tails) - 1), 0, -1):
        noise = mix(length, _rank(noise, tails[length, 0], tails[length, 1]))
        for word in sentence[max(len(sentence) - length, 0) :]:
            noise = mix(noise, word)
    kind = _uniform(mix(noise, 0))
    if kind < _ENDING:
        return END
    if kind < _GRAMMATICAL:
        return 1 + _rank(noise, 8.0, 0.5) % 1000
    return 1 + _rank(noise, tails[0, 0], tails[0, 1]) % 2**30


@kernel
def _translate(state: Longs, target: Ints, words: Ints) -> int:
    size = start = waiting = jump = 0
    for position, word in enumerate(target):
        if word == END:
            words[size] = END
            size = start = size + 1
            waiting = 0
            continue
        habit = _uniform(mix(-1, word))
        if not waiting and habit < 0.12 and size - start > 1:
            # Like a preposition, this word takes the next few to the left with it.
            waiting, jump = 2 + _rank(_noise(state), 2.0, 0.2), 1 + _rank(_noise(state), 2.0, 0.2)
        before = size
        if word > _FUNCTION_WORDS or habit < 0.4 or size == start:
            words[size] = _sense(word, target[position - 1], _noise(state))
            size += 1
        if word > _FUNCTION_WORDS and habit > 0.92:
            words[size] = 1 + int(2 * word * _uniform(mix(-2, word)))
            size += 1
        if _uniform(_noise(state)) < 0.08:
            words[size] = 1 + _rank(_noise(state), 1.0, 0.2) % _PARTICLES
            size += 1
        if waiting:
            _move_left(words[max(before - jump, start) : size], size - before)
            waiting -= 1
    return size


@inline
def _sense(word: int, previous: int, noise: int) -> int:
    """Mostly the previous word decides. Other senses are the first senses of other words."""
    chooser = mix(word, previous) if _uniform(noise) < 0.7 else mix(noise, 1)
    sense = _rank(chooser, 2.0, 0.3)
    return word + int((word / 2 + 20) * _uniform(mix(word, sense))) * (sense > 0)


@leaf
def _move_left(words: Ints, count: int) -> None:
    """Bring the last `count` words to the front."""
    for _ in range(count):
        for position in range(len(words) - 1, 0, -1):
            words[position], words[position - 1] = words[position - 1], words[position]


@inline
def _rank(noise: int, spread: float, exponent: float) -> int:
    """A number from 0 with a Zipf-Mandelbrot distribution."""
    return int(min(spread * ((1 - _uniform(noise)) ** (exponent / (exponent - 1)) - 1), 1e18))


@inline
def _noise(state: Longs) -> int:
    state[0] += 1
    return mix(state[0], 0)


@inline
def _uniform(noise: int) -> float:
    return (mix(noise, 7) >> 11 & 2**53 - 1) / 2**53
