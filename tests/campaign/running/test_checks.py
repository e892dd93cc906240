from sgm import read_lines
from tests.grammar import write_lines


def test_the_faults_of_all_corpora_are_reported_at_once(project):
    data = project.folder / "data"
    write_lines(data / "parallel/news/toy.en", ["one line"])
    (data / "parallel/news/more.zh").write_bytes("你好\n".encode("gb18030"))
    (data / "parallel/news/more.en").write_bytes("It’s me\n".encode("gb18030"))
    errors = project.run(status=1).err
    for fault in ("more.zh:1: not valid", "more.en:1: not valid", "unequal line counts"):
        assert fault in errors


def test_a_missing_line_is_located(project):
    path = project.folder / "data/parallel/news/toy.en"
    lines = list(read_lines(path))
    write_lines(path, lines[:300] + lines[301:])
    errors = project.run(status=1).err
    assert "out of step in about 200 lines between 301 and 500" in errors
    assert "toy.en has 599" in errors


def test_blank_lines_after_the_end_of_one_side_do_no_harm(project):
    path = project.folder / "data/parallel/news/toy.en"
    write_lines(path, [*read_lines(path), "", " "])
    assert "600 " in project.run().out
