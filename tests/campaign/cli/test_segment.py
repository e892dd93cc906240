import csv

import pytest
from typer.testing import CliRunner

from campaign.cli import app
from sgm import InputError

GOLD = "我们 是 学生 。\n他们 喜欢 音乐 。\n"


def segment(*arguments, input=None):
    arguments = ["segment", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, input=input, catch_exceptions=False)


def scores(*arguments):
    table = segment("evaluate", *arguments, "--format", "csv").stdout
    return {row["Segmenter"]: float(row["F"]) for row in csv.DictReader(table.splitlines())}


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.txt").write_text(GOLD * 20, "utf-8")
    return tmp_path / "gold.txt"


def test_train_apply_evaluate(gold, tmp_path):
    model, other = tmp_path / "model", tmp_path / "other.txt"
    assert segment("train", gold, "-o", model).stdout == "plain\t1\nngram\t1\njieba\t1\n"
    output = segment("apply", model, input="他们是学生。\n\n我们喜欢音乐。".encode())
    assert output.stdout_bytes.decode() == "他们 是 学生 。\n\n我们 喜欢 音乐 。\n"
    other.write_text("我们 是 学生 。\n他们喜欢音乐。\n" * 20, "utf-8")
    found = scores(model, gold, other)
    assert list(found) == ["plain", "ngram", "jieba", "fusion", str(other)]
    assert found["fusion"] == 1
    assert found[str(other)] == pytest.approx(8 / 13)


def test_only_a_segmenter_is_overwritten(gold, tmp_path):
    with pytest.raises(InputError, match="is not a segmenter"):
        segment("train", gold, "-o", tmp_path)
    for voice in ("plain", "jieba"):
        segment("train", gold, "-o", tmp_path / "model", "--voice", voice)
    with pytest.raises(InputError, match="no voice 'plain'; choose jieba"):
        segment("apply", tmp_path / "model", gold, "--voice", "plain")


@pytest.mark.parametrize("voice", ["aligned", "neural"])
def test_impossible_voices_are_wrong_usage(gold, tmp_path, voice):
    assert segment("train", gold, "-o", tmp_path / "model", "--voice", voice).exit_code == 2


def test_accuracy_on_real_text(shared, tmp_path):
    corpus, sets = shared / "cwmt2013/segmented/peoples-daily.txt.gz", shared / "segmentation"
    domain = ["--raw", sets / "medical-raw.txt", "--dev", sets / "medical-dev.txt"]
    segment("train", corpus, *domain, "-o", tmp_path)
    medical = scores(tmp_path, sets / "medical-test.txt")
    assert medical.pop("fusion") >= max(medical.values()) + 0.005
    assert scores(tmp_path, sets / "pku-test.txt")["plain"] >= 0.95
