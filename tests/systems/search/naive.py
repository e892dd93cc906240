"""Small random Moses models, and decoders that list every derivation."""

import math
from collections import Counter
from functools import cache
from itertools import product

from tests.systems.lm.naive import random_arpa, sentence_logp
from tests.systems.rules.naive import shapes, with_gaps

SOURCE, TARGET = list("abc"), list("wxyz")
GLUE = """<s> [X] ||| <s> [S] ||| 1 ||| 0-0
[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1
[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2.718 ||| 0-0 1-1
"""


class RandomModel:
    """Writes itself into `folder`. It has two language models."""

    def __init__(self, rng, folder, hierarchical):
        self.hierarchical, self.limit, self.ini = (
            hierarchical,
            rng.randint(0, 4),
            folder / "moses.ini",
        )
        self.lms = []
        for number, order in enumerate([rng.randint(2, 5), rng.randint(1, 3)]):
            ngrams, text = random_arpa(rng, TARGET, order)
            self.lms.append(ngrams)
            (folder / f"lm{number}").write_text(text)
        self.rules = {}
        for _ in range(14):
            source, target = self._sides(rng)
            self.rules.setdefault(source, {})[target] = [rng.randint(1, 99) / 100 for _ in range(8)]
        sizes = {"UnknownWordPenalty0": 1, "WordPenalty0": 1, "PhrasePenalty0": 1, "TM": 2}
        sizes |= {"KENLM0": 1, "KENLM1": 1} | (
            {"Glue": 1} if hierarchical else {"Distortion0": 1, "LR": 6}
        )
        self.weights = {k: [rng.randint(-30, 99) / 100 for _ in range(n)] for k, n in sizes.items()}
        self._write(folder)

    def _sides(self, rng):
        source = rng.choices(SOURCE, k=rng.choice([1, 1, 2]))
        target = rng.choices(TARGET, k=rng.randint(0, 3))
        if self.hierarchical:
            places = sorted(rng.sample(range(len(source) + 1), rng.randint(0, 2)))
            for gap, place in enumerate(places, start=1):
                source.insert(place + gap - 1, gap)
                target.insert(rng.randint(0, len(target)), gap)
        return tuple(source), tuple(target)

    def _write(self, folder):
        def spell(side):
            words = ["[X][X]" if isinstance(symbol, int) else symbol for symbol in side]
            return " ".join(words + ["[X]"] * self.hierarchical)

        table = reordering = ""
        for source, targets in self.rules.items():
            for target, p in targets.items():
                links = [
                    f"{source.index(gap)}-{target.index(gap)}" for gap in (1, 2) if gap in source
                ]
                sides = f"{spell(source)} ||| {spell(target)} |||"
                table += f"{sides} {p[0]} {p[1]} ||| {' '.join(links)}\n"
                reordering += f"{sides} {' '.join(map(str, p[2:]))}\n"
        own = "Distortion\nLexicalReordering name=LR num-features=6 path=lr\n"
        own += f"[distortion-limit]\n{self.limit}"
        if self.hierarchical:
            own = "PhraseDictionaryMemory name=Glue num-features=1 path=glue\n[search-algorithm]\n3"
        weights = "".join(f"{k}= {' '.join(map(str, v))}\n" for k, v in self.weights.items())
        ini = "[feature]\nUnknownWordPenalty\nWordPenalty\nPhrasePenalty\n"
        ini += "KENLM path=lm0\nKENLM path=lm1\n"
        ini += (
            f"PhraseDictionaryMemory name=TM num-features=2 path=table\n{own}\n[weight]\n{weights}"
        )
        for name, text in {
            "table": table,
            "lr": reordering,
            "glue": GLUE,
            "moses.ini": ini,
        }.items():
            (folder / name).write_text(text)

    def translations(self, sentence):
        """For each different translation, the score and features of its best derivation."""
        best = {}
        derive = self._chart if self.hierarchical else self._phrases
        for words, events in derive(tuple(sentence)):
            features = Counter({("WordPenalty0", 0): -len(words) - 2 * self.hierarchical})
            for name, value in events:
                features[name] += value
            for number, ngrams in enumerate(self.lms):
                features[f"KENLM{number}", 0] = sentence_logp(ngrams, words) * math.log(10)
            score = sum(self.weights[name][n] * value for (name, n), value in features.items())
            if score > best.get(words, (-math.inf,))[0]:
                best[words] = score, features
        return best

    def _options(self, source):
        """Target sides with their features and reordering scores."""
        count = (("PhrasePenalty0", 0), 1)
        for target, p in self.rules.get(source, {}).items():
            logs = [math.log(each) for each in p]
            yield target, (count, (("TM", 0), logs[0]), (("TM", 1), logs[1])), logs[2:]
        if len(source) == 1 and source not in self.rules:
            yield source, (count, (("UnknownWordPenalty0", 0), -100)), [0] * 6

    def _phrases(self, sentence, covered=frozenset(), last=(None, 0, [0] * 6)):
        free = [i for i in range(len(sentence)) if i not in covered]
        if not free:
            yield (), ()
        for start, end in product(free, range(len(sentence) + 1)):
            jump, span = abs(start - last[1]), set(range(start, end))
            can_return = start == free[0] or end - free[0] <= self.limit
            if span and not span & covered and jump <= self.limit and can_return:
                orientation = 0 if start == last[1] else 1 if end == last[0] else 2
                for target, events, logs in self._options(sentence[start:end]):
                    step = (("Distortion0", 0), -jump), (("LR", orientation), logs[orientation])
                    step += ((("LR", 3 + orientation), last[2][3 + orientation]),)
                    for words, more in self._phrases(sentence, covered | span, (start, end, logs)):
                        yield target + words, events + step + more

    def _chart(self, sentence):
        every = list(shapes(len(sentence), len(sentence), 2, 9))

        @cache
        def items(start, end):
            found = []
            for gaps in [gaps for *span, gaps in every if span == [start, end]]:
                for target, events, _ in self._options(with_gaps(sentence, start, end, gaps)):
                    for tails in product(*(items(*gap) for gap in gaps)):
                        parts = [tails[s - 1][0] if isinstance(s, int) else (s,) for s in target]
                        found.append((sum(parts, ()), sum((t[1] for t in tails), events)))
            return found

        def glued(end):
            if end == 0:
                yield (), ((("PhrasePenalty0", 0), 2),)
            glue = (("PhrasePenalty0", 0), 1), (("Glue", 0), math.log(2.718))
            for start in range(end):
                for left, right in product(glued(start), items(start, end)):
                    yield left[0] + right[0], left[1] + right[1] + glue

        return glued(len(sentence))
