import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgm import InputError
from systems.text.segmenter.model import BATCH, Segmenter


@given(st.lists(st.text(st.characters() | st.sampled_from("倀倁倂我们 a1\n\ud800")), max_size=5))
def test_lines_lose_nothing_and_ignore_their_neighbours(segmenter, lines):
    output = segmenter.segment(lines)
    assert ["".join(words) for words in output] == ["".join(line.split()) for line in lines]
    assert output == [segmenter.segment([line])[0] for line in lines]


@pytest.mark.parametrize("voice", ["plain", "ngram", "aligned", "jieba"])
def test_every_voice_keeps_spaces(segmenter, voice):
    tokens = ["我", "们", "$number", "年", "os.path", "3.5"]
    assert segmenter.alone(voice).segment([" ".join(tokens)]) == [tokens]


def test_a_saved_segmenter_on_threads_gives_the_same(segmenter, language, tmp_path):
    segmenter.save(tmp_path)
    copies = 2 * BATCH // sum(map(len, language.raw)) + 1
    output = Segmenter.load(tmp_path).segment(language.raw * copies, threads=3)
    assert output == segmenter.segment(language.raw) * copies


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("segmenter.json", b""),
        ("segmenter.json", b'{"version": 0}'),
        ("segmenter.json", b'{"version": 1, "weights": {"plain": 0}}'),
        ("plain/weights.npy", b""),
        ("plain/weights.npy", b"\x93NUMPY"),
    ],
)
def test_a_damaged_folder_is_refused(segmenter, tmp_path, name, content):
    segmenter.save(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="not a usable segmenter"):
        Segmenter.load(tmp_path)
