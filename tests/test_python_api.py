"""The examples of docs/python.md, run in order."""

import re
import shutil
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "python.md"
SET = (
    '<{0}set setid="t" srclang="zh" trglang="en">'
    '<doc docid="d"><seg id="1">{1}</seg></doc></{0}set>'
)


def test_the_examples(tmp_path, toy_data, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(toy_data, "corpora")
    Path("test-src.xml").write_bytes(SET.format("src", "今天不下雨。").encode())
    Path("test-ref.xml").write_bytes(SET.format("ref", "It is dry today.").encode())
    Path("hyp.txt").write_bytes(b"It is dry today.\n")
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    names = {}
    exec("\n".join(examples), names)
    assert capsys.readouterr().out.startswith("big {'BLEU4-SBP': 1.0,")
    [result] = [result for result in names["results"].results if result.set == "test"]
    assert result.submission.endswith("ce-2013-lab-primary-a.xml")
    sources, outputs = Path("corpora/ce-news/test-src.txt"), Path("runs/cwmt2013", result.output)
    translated = names["translate"](sources.read_text("utf-8").splitlines())
    assert translated == outputs.read_text("utf-8").splitlines()
