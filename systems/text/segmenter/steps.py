"""The step that trains a task's segmenter."""

from pathlib import Path

from sgm import InputError, read_lines, read_parallel
from systems.kind import Task
from systems.step import InputFile, Step, Work
from systems.text.segmenter.settings import SegmenterSettings


def plan_segmenter(
    task: Task, settings: SegmenterSettings, cleaned: Step, chinese: str, english: str
) -> Step:
    """The step whose folder `Segmenter.load` reads.

    `chinese` and `english` name the line-parallel files in the folder of `cleaned`. The Chinese
    is not yet segmented, and is the raw text of the domain too.
    """
    if not task.segmented:
        raise InputError(
            f"task {task.id}: the adaptive segmenter learns from a segmented corpus; put one in "
            'the data folder as segmented/NAME.txt, or set segmenter = "jieba"'
        )
    arguments = {
        "segmented": list(task.segmented),
        "cleaned": cleaned,
        "sides": [chinese, english],
        "settings": settings,
    }
    return Step("train segmenter", train, arguments, version=2)


def train(
    work: Work,
    segmented: list[InputFile],
    cleaned: Path,
    sides: list[str],
    settings: SegmenterSettings,
) -> None:
    from systems.text.segmenter.training import train_segmenter

    chinese, english = (cleaned / side for side in sides)
    raw, bitext = read_lines(chinese), read_parallel(chinese, english)
    segmenter = train_segmenter(segmented, raw, bitext, settings, work.threads, work.progress)
    segmenter.save(work.folder)
    work.facts["segmenter_weights"] = dict(segmenter.weights)
