import pytest
from pydantic import ValidationError

from sgm import InputError
from systems.kind import Task
from systems.step import InputFile, Step, Work
from systems.text.segmenter.evaluation import evaluate
from systems.text.segmenter.model import Segmenter
from systems.text.segmenter.settings import SegmenterSettings
from systems.text.segmenter.steps import plan_segmenter
from systems.text.segmenter.training import train_segmenter


def f_score(segmenter, gold):
    return evaluate(gold, segmenter.segment(["".join(words) for words in gold]), ()).f_score


def test_it_learns_the_corpus(segmenter, language):
    assert f_score(segmenter, language.general) > 0.9


@pytest.mark.parametrize("voice", ["ngram", "aligned"])
def test_adapted_voices_learn_the_terms_of_the_domain(segmenter, language, voice):
    plain = f_score(segmenter.alone("plain"), language.domain)
    assert f_score(segmenter.alone(voice), language.domain) > plain + 0.02


def test_a_small_file_is_not_held_out_whole(language, tmp_path):
    (tmp_path / "terms.txt").write_text("肺栓塞 复查\n", "utf-8")
    files = [language.corpus, InputFile(tmp_path / "terms.txt")]
    trained = train_segmenter(files, (), (), SegmenterSettings(voices=("plain", "jieba")))
    assert "肺栓塞" in trained.vocabulary


def test_given_weights_are_kept(language):
    settings = SegmenterSettings(voices=("aligned", "jieba"), weights=(0.25, 4))
    trained = train_segmenter([language.corpus], (), language.bitext[:50], settings)
    assert trained.weights == {"aligned": 0.25, "jieba": 4}
    assert list(trained.taggers) == ["aligned"]


def test_a_swapped_bitext_is_refused(language):
    swapped = [(english, chinese) for chinese, english in language.bitext]
    with pytest.raises(InputError, match="Chinese first"):
        train_segmenter([language.corpus], (), swapped, SegmenterSettings())


@pytest.mark.parametrize("table", [{"weights": [1]}, {"voices": []}, {"voices": ["plain"] * 2}])
def test_bad_settings(table):
    with pytest.raises(ValidationError):
        SegmenterSettings(**table)


def plan(segmented):
    task = Task("ec-tech", "en", "zh", "cwmt", "BLEU5-SBP", segmented=segmented)
    return plan_segmenter(task, SegmenterSettings(), Step("clean", print, {}), "zh", "en")


def test_planning_needs_a_segmented_corpus():
    with pytest.raises(InputError, match=r"ec-tech.*segmented/NAME\.txt"):
        plan(())


def test_the_step_trains_the_same_on_threads(segmenter, language, tmp_path):
    for name, lines in zip(("zh", "en"), zip(*language.bitext, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    step, work = plan((language.corpus,)), Work(tmp_path / "step", threads=3)
    step.function(work, **{**step.arguments, "cleaned": tmp_path})
    trained = Segmenter.load(work.folder)
    assert work.facts["segmenter_weights"] == trained.weights == segmenter.weights
    for voice, tagger in segmenter.taggers.items():
        assert trained.taggers[voice].weights.tobytes() == tagger.weights.tobytes()
