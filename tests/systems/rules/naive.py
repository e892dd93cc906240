"""Rule extraction by trying every span of every sentence. Gaps are spelt 1 and 2."""

from collections import Counter
from itertools import combinations, pairwise, product


def translation(links, start, end):
    """The tight target span of a consistent source span, or None."""
    targets = [j for i, j in links if start <= i < end]
    if targets and all(start <= i < end for i, j in links if min(targets) <= j <= max(targets)):
        return min(targets), max(targets) + 1
    return None


def with_gaps(words, start, end, gaps):
    symbols = list(words[start:end])
    for (low, high), name in sorted(zip(gaps, (1, 2), strict=False), reverse=True):
        symbols[low - start : high - start] = [name]
    return tuple(symbols)


def shapes(size, span, most_gaps, symbols):
    """Every span with every choice of gaps that leaves words between them."""
    for start, end in combinations(range(size + 1), 2):
        inner = list(combinations(range(start, end + 1), 2))
        for number in range(most_gaps + 1 if end - start <= span else 1):
            for gaps in combinations(inner, number):
                words = end - start - sum(high - low for low, high in gaps)
                apart = all(left[1] < right[0] for left, right in pairwise(gaps))
                if words > 0 and apart and (not gaps or words + number <= symbols):
                    yield start, end, gaps


def extract(bitext, span, most_gaps, symbols, loose=2):
    """Counts of (source side, target side). A gap at an edge is as short as it can be."""
    counts = Counter()
    for source, target, links in bitext:
        chosen = {}
        for start, end, gaps in shapes(len(source), span, most_gaps, symbols):
            if all(translation(links, *each) for each in [(start, end), *gaps]):
                words = tuple(i for i in range(start, end) if not any(a <= i < b for a, b in gaps))
                key = words, start < words[0], end > words[-1] + 1
                shape = (-start, end, gaps)
                chosen[key] = min(chosen.get(key, shape), shape)
        for (words, _, _), (start, end, gaps) in chosen.items():
            if any(i in words for i, _ in links):
                side = with_gaps(source, -start, end, gaps)
                holes = [translation(links, *gap) for gap in gaps]
                for low, high in _loosened(
                    links, *translation(links, -start, end), len(target), loose
                ):
                    counts[side, with_gaps(target, low, high, holes)] += 1
    return counts


def _loosened(links, low, high, size, loose):
    for first, last in product(range(low - loose, low + 1), range(high, high + loose + 1)):
        taken = [*range(first, low), *range(high, last)]
        if first >= 0 and last <= size and not any(j in taken for _, j in links):
            yield first, last


def occurrences(sentences, side):
    """How often the words of a side occur, with at least one word in each of its inner gaps."""
    side = list(side)
    while isinstance(side[0], int):
        side.pop(0)
    while isinstance(side[-1], int):
        side.pop()
    return sum(_ways(words[start:], side) for words in sentences for start in range(len(words)))


def _ways(words, side):
    if not side or not words:
        return not side
    if isinstance(side[0], str):
        return words[0] == side[0] and _ways(words[1:], side[1:])
    if isinstance(side[1], int):
        return _ways(words, side[1:])
    return sum(_ways(words[skip:], side[1:]) for skip in range(1, len(words)))
