"""The tutorial's files and commands, as they stand in it, on a messy model-written corpus."""

import gzip
import re
import shlex
from pathlib import Path

from sgm import read_lines

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")


def mess_up(corpus):
    for language, encoding in (("zh", "gb18030"), ("en", "utf-8")):
        path = corpus.with_suffix(f".{language}")
        lines = list(read_lines(path))
        text = "\ufeff" + "\r\n".join([*lines, "", *lines[:7]])
        path.with_suffix(f".{language}.gz").write_bytes(gzip.compress(text.encode(encoding)))
        path.unlink()


def write_as_xml(path, tag):
    segments = (f'<seg id="{n}">{line}</seg>' for n, line in enumerate(read_lines(path), 1))
    lines = [
        '<?xml version="1.0" encoding="GB18030"?>',
        f'<{tag} setid="news" srclang="zh" trglang="en">',
        *('<DOC docid="news" sysid="ref">', *segments, "</DOC>", f"</{tag}>"),
    ]
    path.with_suffix(".xml").write_bytes("\r\n".join(lines).encode("gb18030"))
    path.unlink()


def test_the_tutorial_leads_to_three_submissions_and_the_tables(project):
    sets, out = Path("data/ce-news"), Path("runs/entry")
    mess_up(Path("data/parallel/news/toy"))
    for path in list(sets.iterdir()):
        write_as_xml(path, "srcset" if "src" in path.name else "refset")
    held_back = (sets / "test-ref.xml").rename("test-ref.xml")
    definition = ""
    for language, block in re.findall(r"(?s)```(toml|sh)\n(.*?)```", TUTORIAL):
        if language == "toml":
            definition += block
            Path("campaign.toml").write_text(definition, "utf-8")
        else:
            for line in block.replace("\\\n", "").splitlines():
                printed = project.command(*shlex.split(line)[1:])
    assert "\\begin{tabular}" in printed.out
    submissions = project.files("submissions", out).values()
    assert sorted("\nhiero: " in text for text in submissions) == [False, False, True]
    tables = project.files("tables", out)
    named = re.findall(r"(?m)^\| `([\w-]+)` \|", TUTORIAL)
    assert {name for name in tables if name.endswith(".tex")} == {f"{name}.tex" for name in named}
    assert "parallel,1,7" in tables["cleaning.csv"]

    held_back.rename(sets / held_back.name)
    steps = project.steps_run("--set", "primary=hiero")
    assert steps == [f"score {name} on test" for name in ("combined", "hiero", "phrase")]
    primary = project.files("submissions", out)["ce-news/test/ce-2013-lab-primary-a.xml"]
    assert 'sysid="hiero"' in primary
