"""Modified Kneser-Ney and ARPA back-off, straight from their definitions."""

from collections import Counter


def kneser_ney(sentences, order):
    """Returns p(word, context)."""
    padded = [["<s>", *sentence, "</s>"] for sentence in sentences]
    raw = Counter(
        tuple(words[start : start + n])
        for words in padded
        for n in range(1, order + 1)
        for start in range(len(words) - n + 1)
    )
    del raw["<s>",]
    preceded = Counter(ngram[1:] for ngram in raw)
    counts = {g: n if len(g) == order or g[0] == "<s>" else preceded[g] for g, n in raw.items()}
    discounts = {n: _discounts(counts, n) for n in range(1, order + 1)}
    words = 1 + sum(len(ngram) == 1 for ngram in counts)

    def p(word, context):
        context = tuple(context[max(len(context) - order + 1, 0) :])
        lower = p(word, context[1:]) if context else 1 / words
        followers = {g[-1]: n for g, n in counts.items() if g[:-1] == context}
        if not followers:
            return lower
        discount = discounts[len(context) + 1]
        own = followers.get(word, 0)
        freed = sum(discount[min(n, 3)] for n in followers.values())
        return (own - discount[min(own, 3)] + freed * lower) / sum(followers.values())

    return p


def _discounts(counts, order):
    n = Counter(count for ngram, count in counts.items() if len(ngram) == order)
    if n[1] and n[2] and n[3]:
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(found) > 0:
            return [0, *found]
    return [0, 0.5, 1, 1.5]


def back_off(ngrams, word, context):
    """`ngrams` maps tuples of words to (log probability, back-off weight)."""
    if (word,) not in ngrams:
        word = "<unk>"
    if (*context, word) in ngrams:
        return ngrams[*context, word][0]
    return ngrams.get(tuple(context), (0, 0))[1] + back_off(ngrams, word, context[1:])


def sentence_logp(ngrams, words):
    known = ["<s>", *(word if (word,) in ngrams else "<unk>" for word in words), "</s>"]
    return sum(back_off(ngrams, known[end], known[:end]) for end in range(1, len(known)))


def random_arpa(rng, words, order):
    """A pruned model with gaps in its trie, and its text."""
    ngrams = {(word,): None for word in ["<s>", "</s>", "<unk>", *words]}
    for n in range(2, order + 1):
        for _ in range(4 * len(words)):
            inner = [rng.choice(words) for _ in range(n - 2)]
            ngrams[rng.choice(["<s>", *words]), *inner, rng.choice(["</s>", *words])] = None
    lines = [
        "\\data\\",
        *(f"ngram {n}={sum(len(g) == n for g in ngrams)}" for n in range(1, order + 1)),
    ]
    for n in range(1, order + 1):
        lines += ["", f"\\{n}-grams:"]
        for ngram in [g for g in ngrams if len(g) == n]:
            continues = n < order and ngram[-1] != "</s>" and rng.random() < 0.7
            ngrams[ngram] = (-rng.randint(1, 2000) / 1000, -rng.randint(1, 999) / 1000 * continues)
            backoff = f"\t{ngrams[ngram][1]}" if continues else ""
            lines.append(f"{ngrams[ngram][0]}\t{' '.join(ngram)}{backoff}")
    return ngrams, "\n".join([*lines, "", "\\end\\", ""])
