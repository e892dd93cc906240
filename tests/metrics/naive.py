"""Slow, obvious twins of the metrics, on lists of tokens."""

from collections import Counter
from math import inf, log2


def ngrams(words, order):
    return Counter(tuple(words[i : i + order]) for i in range(len(words) - order + 1))


def clipped(hypothesis, references, order):
    highest = Counter()
    for reference in references:
        highest |= ngrams(reference, order)
    return ngrams(hypothesis, order) & highest


def information(ngram, all_references):
    def count(words):
        if not words:
            return sum(map(len, all_references))
        return sum(ngrams(reference, len(words))[words] for reference in all_references)

    return log2(count(ngram[:-1]) / count(ngram))


def ict(hypothesis, references):
    size = len(hypothesis)
    links, runs = [None] * size, [0] * size
    for reference in references:
        unused = list(reference)
        for i, word in enumerate(hypothesis):
            if word in unused:
                links[i] = unused.index(word)
                unused[links[i]] = None
        for i in range(size):
            run = 0
            while links[i] is not None and i + run < size and links[i + run] == links[i] + run:
                run += 1
            runs[i] = max(runs[i], run)
    if size <= 1:
        return sum(runs)
    entropy, i = 0, 0
    while i < size:
        entropy += -runs[i] / size * log2(runs[i] / size) if runs[i] else 6.7 * log2(size) / size
        i += runs[i] or 1
    mean = sum(map(len, references)) / len(references)
    return 1.1 ** (-entropy * 2 ** abs(size / mean - 1))


def edit_path(hypothesis, reference, beam=inf):
    """The cost and the steps of the cheapest path: `=` or `s` pairs, `i` is extra, `d` missing."""
    column, lowest = {0: (0, "")}, inf
    for i in range(len(hypothesis) + 1):
        following, next_lowest = {}, inf
        for p in range(len(reference) + 1):
            if p not in column or (i < len(hypothesis) and column[p][0] > lowest + beam):
                continue
            cost, steps = column[p]
            if i < len(hypothesis) and p < len(reference):
                wrong = hypothesis[i] != reference[p]
                following[p + 1] = cost + wrong, steps + "=s"[wrong]
                next_lowest = min(next_lowest, cost + wrong)
            for cells, place, step in (following, p, "i"), (column, p + 1, "d"):
                if cost + 1 < cells.get(place, [inf])[0]:
                    cells[place] = cost + 1, steps + step
        if i < len(hypothesis):
            column, lowest = following, next_lowest
    return column[len(reference)]


def shifts(hypothesis, reference, steps):
    partner, wrong_here, wrong_there = [], [], []
    for step in steps:
        if step != "d":
            wrong_here.append(step != "=")
        if step != "i":
            wrong_there.append(step != "=")
            partner.append(len(wrong_here) - 1)
    for length in range(10, 0, -1):
        for start in range(len(hypothesis) - length + 1):
            end = start + length
            span, rest = hypothesis[start:end], hypothesis[:start] + hypothesis[end:]
            for p in range(len(reference)):
                if (
                    reference[p : p + length] == span
                    and any(wrong_here[start:end])
                    and any(wrong_there[p : p + length])
                    and not start <= partner[p] < end
                    and abs(partner[p] - start) <= 50
                ):
                    for anchor in range(p - 1, p + length):
                        t = partner[anchor] if anchor >= 0 else -1
                        if t != start and (anchor in (p, -1) or t != partner[p]):
                            at = t + 1 if t < start else t + 1 - length if t >= end else t
                            yield length, rest[:at] + span + rest[at:]


def ter_edits(hypothesis, reference):
    distance, steps = edit_path(hypothesis, reference, 20)
    best, lowest = None, distance
    for length, shifted in shifts(hypothesis, reference, steps):
        if best and distance - lowest - 1 >= 2 * length:
            break
        if (cost := edit_path(shifted, reference, 20)[0]) < lowest:
            best, lowest = shifted, cost
    return 1 + ter_edits(best, reference) if best else distance


def meteor_alignment(hypothesis, reference, stem):
    """The matches (i, j, exact) of Meteor's beam search, and their chunks."""
    candidates = [
        [(i, j, True) for i, word in enumerate(hypothesis) if word == wanted]
        + [
            (i, j, False)
            for i, w in enumerate(hypothesis)
            if w != wanted and stem(w) == stem(wanted)
        ]
        for j, wanted in enumerate(reference)
    ]
    uses = Counter(i for listed in candidates for i, _, _ in listed)
    paths = [(0, 0, 0, None, ())]
    for j, listed in enumerate(candidates):
        children = []
        fixed = len(listed) == 1 and uses[listed[0][0]] == 1
        for loss, chunks, distance, end, matches in paths:
            for match in listed:
                i, _, exact = match
                if all(i != used for used, _, _ in matches):
                    own = distance + fixed * abs(i - j)
                    broken = chunks + (end not in (None, i))
                    children.append((loss - 2 * exact, broken, own, i + 1, (*matches, match)))
                    distance += abs(i - j)
            if not fixed:
                children.append((loss, chunks + (end is not None), distance, None, matches))
        paths = sorted(children, key=lambda path: path[:3])[:40]
    _, chunks, _, end, matches = min(paths, key=lambda p: (p[0], p[1] + (p[3] is not None), p[2]))
    return matches, chunks + (end is not None)
