import math
import random
from collections import Counter
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pytest

from systems.align.links import parse_links
from systems.corpus import RESERVED, Corpus
from systems.rules.features import RULE_FEATURES
from systems.rules.grammar import NO_LINK
from systems.rules.indexing import write_index
from systems.rules.insertion import spontaneous_words, with_insertions
from systems.rules.learnt import learn_rules
from systems.rules.matching import Limits, assemble
from systems.rules.reordering import BLOCK_REORDERING, WORD_REORDERING
from systems.rules.tallies import Recipe
from systems.text.source import PLACEHOLDERS
from tests.systems.rules import naive

RECIPE = Recipe(12, 6, 0, 5, 5000, 200, len(PLACEHOLDERS), False)


def parse(*lines):
    rows = [[part.split() for part in line.split("|")] for line in lines]
    return [(f, e, [tuple(map(int, link.split("-"))) for link in links]) for f, e, links in rows]


def random_bitext(rng):
    bitext = []
    for _ in range(25):
        source, target = (
            rng.choices("abc", k=rng.randint(1, 7)),
            rng.choices("xyz", k=rng.randint(1, 7)),
        )
        places = [
            i * len(target) // len(source) + rng.choice([-1, 0, 0, 0, 1, 2])
            for i in range(len(source))
        ]
        bitext.append(
            (source, target, [(i, j) for i, j in enumerate(places) if 0 <= j < len(target)])
        )
    return bitext


def indexed(*bitexts):
    """Bitexts that differ in their links alone."""
    source, target = (
        Corpus.from_sentences([pair[side] for pair in bitexts[0]], (*RESERVED, *PLACEHOLDERS))
        for side in (0, 1)
    )
    texts = [[" ".join(f"{i}-{j}" for i, j in pair[2]) for pair in each] for each in bitexts]
    alignments = [next(parse_links(enumerate(lines), source, target, Path())) for lines in texts]
    # Blocks of a few sentences, and a copy of what the folder holds.
    with TemporaryDirectory() as folder, patch("systems.rules.indexing._BLOCK_WORDS", 60):
        index = deepcopy(write_index(source, target, alignments, Path(folder)))
    return index, source.vocabulary, target.vocabulary


def learn(bitexts, sentence, recipe=RECIPE, insertions=0):
    """From (start, end, gaps, source side, target side) to the rule's features and links."""
    index, source_words, target_words = indexed(*bitexts)
    text = Corpus.from_sentences([sentence], source_words)
    rules, found = learn_rules(index, text, Limits(8, recipe.gaps, recipe.symbols), recipe, False)
    if insertions:
        rules = with_insertions(rules, *spontaneous_words(index.target, insertions))
    learnt = {}
    for pattern, start, length, *places in assemble(rules, found, text, 8).matches.tolist():
        start -= 1
        gaps = tuple(
            (start + at, start + at + size) for at, size in (places[:2], places[2:]) if size
        )
        side = naive.with_gaps(sentence, start, start + length, gaps)
        for rule in range(rules.first[pattern], rules.first[pattern + 1]):
            part = slice(rules.offsets[rule], rules.offsets[rule + 1])
            words = tuple(
                -word if word < 0 else target_words[word] for word in rules.words[part].tolist()
            )
            names = RULE_FEATURES + WORD_REORDERING + BLOCK_REORDERING
            values = dict(
                zip(names, [*rules.features[rule], *rules.reordering[rule]], strict=False)
            )
            learnt[start, start + length, gaps, side, words] = values | {
                "links": rules.links[part].tolist()
            }
    return learnt


def by_sides(learnt):
    return {
        (" ".join(map(str, key[3])), " ".join(map(str, key[4]))): v for key, v in learnt.items()
    }


@pytest.mark.parametrize("gaps", [0, 2])
@pytest.mark.parametrize("seed", range(6))
def test_rules_and_probabilities_equal_exhaustive_extraction(seed, gaps):
    rng = random.Random(seed)
    bitext, sentence = random_bitext(rng), [*rng.choices("abc", k=7), "unseen"]
    counts, totals = naive.extract(bitext, RECIPE.span, gaps, RECIPE.symbols), Counter()
    for (side, _), count in counts.items():
        totals[side] += count
    learnt = learn([bitext], sentence, RECIPE._replace(gaps=gaps))
    assert set(learnt) == {
        (*shape, side, target)
        for shape in naive.shapes(len(sentence), 8, gaps, RECIPE.symbols)
        for side, target in counts
        if side == naive.with_gaps(sentence, *shape)
    }
    for (*_, side, target), features in learnt.items():
        count, seen = counts[side, target], naive.occurrences([pair[1] for pair in bitext], target)
        assert features["direct_phrase"] == pytest.approx(math.log(count / totals[side]), abs=1e-5)
        assert features["inverse_phrase"] == pytest.approx(
            math.log(count / max(seen, count)), abs=1e-5
        )


def test_a_sample_is_scaled_up_to_the_corpus():
    bitext = parse(*["a | x | 0-0"] * 300, *["a b | y z | 0-0 1-1"] * 100, *["c | x | 0-0"] * 300)
    rule = by_sides(learn([bitext], ["a"], RECIPE._replace(sample=20)))["a", "x"]
    assert np.exp([rule["direct_phrase"], rule["inverse_phrase"]]) == pytest.approx([0.75, 0.5])


def test_lexical_weights_average_over_links_and_use_null():
    bitext = parse("a b | x the | 0-0 1-0", "a | y | 0-0", "c | z of | 0-0")
    rule = by_sides(learn([bitext], ["a", "b"]))["a b", "x the"]
    assert math.exp(rule["direct_lexical"]) == pytest.approx((1 / 2 + 1) / 2 * 1 / 2)
    assert math.exp(rule["inverse_lexical"]) == pytest.approx(1 / 2 * 1 / 2)
    assert (rule["links"], rule["target_unaligned"]) == ([0, NO_LINK], 1)


def test_rules_are_counted_over_all_alignments():
    straight, crossed = parse("a b | x y | 0-0 1-1"), parse("a b | x y | 0-1 1-0")
    rules = by_sides(learn([straight, straight, crossed], ["a", "b"]))
    agreement = {sides: math.exp(rule["disagreement"]) for sides, rule in rules.items()}
    assert [agreement["a", "x"], agreement["a", "y"], agreement["a b", "x y"]] == pytest.approx(
        [2 / 3, 1 / 3, 1]
    )


@pytest.mark.parametrize(
    ("word", "likeliest"),
    [
        (
            "a",
            ["backward_monotone", "forward_jump", "block_backward_monotone", "block_forward_right"],
        ),
        ("b", ["backward_jump", "forward_jump", "block_backward_swap", "block_forward_monotone"]),
        (
            "c",
            ["backward_jump", "forward_monotone", "block_backward_right", "block_forward_monotone"],
        ),
        (
            "d",
            ["backward_monotone", "forward_jump", "block_backward_monotone", "block_forward_swap"],
        ),
    ],
)
def test_orientations_see_words_and_blocks(word, likeliest):
    (rule,) = learn([parse("a b c d e | A C D B E | 0-0 1-3 2-1 3-2 4-4")], [word]).values()
    seen = [name for name in WORD_REORDERING + BLOCK_REORDERING if rule[name] > math.log(0.5)]
    assert seen == likeliest


def test_a_rule_carries_its_placeholders_over_in_order():
    bitext = parse("$NUMBER to $NUMBER | $NUMBER - $NUMBER | 0-2 1-1 2-0", "$NUMBER | a | 0-0")
    rules = by_sides(learn([bitext], ["$NUMBER", "to", "$NUMBER"]))
    assert ("$NUMBER", "a") not in rules
    assert rules["$NUMBER to $NUMBER", "$NUMBER - $NUMBER"]["links"] == [0, 1, 2]


def test_unaligned_words_may_be_deleted_and_inserted():
    bitext = parse("a 的 | the x | 0-1", "b | y | 0-0")
    plain = set(by_sides(learn([bitext], ["的", "b"])))
    deleting = set(by_sides(learn([bitext], ["的", "b"], RECIPE._replace(deletion=True))))
    inserting = set(by_sides(learn([bitext], ["的", "b"], insertions=2)))
    assert (deleting - plain, inserting - plain) == ({("的", "")}, {("b", "y the")})
