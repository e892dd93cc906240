import random
from collections import Counter

import numpy as np
import pytest

from sgm import InputError, read_lines
from systems.moses.model import MosesModel
from systems.moses.session import Session
from systems.search.settings import SearchSettings
from systems.threads import silent
from tests.systems.search.naive import SOURCE, RandomModel

UNPRUNED = SearchSettings(pops=0, stack=10**6, threshold=10**5)
both_decoders = pytest.mark.parametrize("hierarchical", [False, True], ids=["phrase", "chart"])


def parse(line):
    sentence, words, values, score = line.split("|||")
    features, name, column = Counter(), None, 0
    for item in values.split():
        if item.endswith("="):
            name, column = item[:-1], 0
        else:
            features[name, column], column = float(item), column + 1
    return int(sentence), tuple(words.split()), features, float(score)


def decode(ini, sentences, search=UNPRUNED, nbest=1, threads=1):
    session = Session(MosesModel(ini), search, nbest, threads, silent)
    return [parse(line) for line in session.translate(sentences)]


@both_decoders
@pytest.mark.parametrize("seed", range(25))
def test_without_pruning_the_k_best_are_those_of_exhaustive_search(tmp_path, hierarchical, seed):
    rng = random.Random(seed)
    model = RandomModel(rng, tmp_path, hierarchical)
    sentences = [rng.choices([*SOURCE * 4, "unseen"], k=size) for size in (1, 3, 4, 5)]
    found = decode(
        model.ini, sentences, UNPRUNED.model_copy(update={"recombination": seed > 2}), 30
    )
    for number, sentence in enumerate(sentences):
        expected, own = model.translations(sentence), [row for row in found if row[0] == number]
        best = sorted((score for score, _ in expected.values()), reverse=True)[:30]
        assert [score for *_, score in own] == pytest.approx(best, abs=1e-3)
        assert len({words for _, words, _, _ in own}) == len(own)
        for _, words, features, score in own:
            unknown = expected[words][1]["UnknownWordPenalty0", 0]
            features["UnknownWordPenalty0", 0] = unknown
            total = sum(model.weights[name][n] * value for (name, n), value in features.items())
            assert [total, expected[words][0]] == pytest.approx([score, score], abs=1e-3)
            assert features["KENLM0", 0] == pytest.approx(expected[words][1]["KENLM0", 0], abs=1e-3)


@both_decoders
def test_threads_and_neighbours_change_nothing(tmp_path, hierarchical):
    rng = random.Random(1)
    ini, narrow = RandomModel(rng, tmp_path, hierarchical).ini, SearchSettings(pops=20, stack=5)
    sentences = [rng.choices(SOURCE, k=rng.randrange(30)) for _ in range(60)]
    together = decode(ini, sentences, narrow, 5, threads=3)
    assert together == decode(ini, sentences, narrow, 5)
    alone = decode(ini, sentences[-1:], narrow, 5)
    assert [row[1:] for row in together if row[0] == 59] == [row[1:] for row in alone]


@both_decoders
def test_a_thousand_words_are_translated_whole(tmp_path, hierarchical):
    model = RandomModel(random.Random(2), tmp_path, hierarchical)
    sentence = [word for number in range(250) for word in (*SOURCE, f"name{number}")]
    ((_, words, _, _),) = decode(model.ini, [sentence], SearchSettings(pops=1, stack=1))
    assert sorted(word for word in words if word.startswith("name")) == sorted(sentence[3::4])


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "moses.ini",
            "PhrasePenalty\n",
            "OpSequenceModel\n",
            r"ini:4: the feature OpSequenceModel",
        ),
        ("moses.ini", "path=lr", "path=lr type=hier-mslr", "type=hier-mslr is not supported"),
        ("moses.ini", "[weight]", "[xml-input]\n[weight]", r"option \[xml-input\] is not"),
        ("moses.ini", "TM= ", "TM= 1 ", "TM needs 2 weight"),
        ("moses.ini", "path=table", "path=absent", "absent: cannot be read"),
        ("moses.ini", "path=lm1", "path=lm1 name=KENLM0", "ini:6: two features are called KENLM0"),
        ("moses.ini", "[weight]", "[weight]\nLM= 1", "the weight LM has no feature"),
        ("moses.ini", "[weight]", "[weight]\nTM= 1 1", "TM has its weights already"),
        ("moses.ini", "TM= ", "TM= 1e30 ", "from -1000 to 1000"),
        ("moses.ini", "path=table", "path=table table-limit=-1", "ini:7: table-limit must be"),
        ("moses.ini", "[weight]", "[inputtype]\n2\n[weight]", r"\[inputtype\] 2 is not"),
        ("moses.ini", "[weight]", "[input-factors]\n0\n1\n[weight]", r"factors\] 1 is not"),
        ("table", "||| 0.", "||| x.", "table:1: expected source"),
    ],
)
def test_what_we_lack_is_refused_by_name(tmp_path, file, old, new, message):
    model = RandomModel(random.Random(0), tmp_path, hierarchical=False)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        MosesModel(model.ini)


@pytest.mark.parametrize("name", ["spoken", "news"])
@pytest.mark.parametrize(("kind", "run"), [("phrase", "cube400"), ("hiero", "pop200")])
def test_features_and_scores_are_those_of_moses(shared, name, kind, run):
    folder = shared / "moses" / name / kind
    theirs = [parse(line) for line in read_lines(folder / f"moses.{run}.1best")]
    sentences = [line.split() for line in read_lines(folder / "input.zh")]
    ours = decode(folder / "moses.ini", sentences, SearchSettings(), threads=2)
    assert np.mean([a[3] - b[3] for a, b in zip(ours, theirs, strict=True)]) >= -0.01
    same_words = [(a[2], b[2]) for a, b in zip(ours, theirs, strict=True) if a[1] == b[1]]
    assert all(a["LM0", 0] == pytest.approx(b["LM0", 0], rel=1e-4) for a, b in same_words)
    agreeing = sum(a == pytest.approx(b, rel=1e-4, abs=1e-3) for a, b in same_words)
    assert agreeing > 0.85 * len(same_words) > 0.4 * len(ours)
