import shutil
import string
import subprocess

import pytest

from campaign.tables import Column, Table, render

DOCUMENT = r"\documentclass{article}\usepackage{booktabs}\begin{document}%s\end{document}"


def test_best_values_marks_and_escapes(results):
    text = render(results, "latex")
    assert r"\textbf{0.2700}\rlap{\textsuperscript{{*}}}" in text
    assert r"TER\,$\downarrow$" in text
    assert "\n50\\%\\_a\\&b & " in text
    assert "\n{[}bold{]} & " in text


def test_negative_numbers_get_a_minus_sign():
    table = Table("", [Column("name"), Column("gain", "+.1f")], [["a-1", -0.5]])
    assert r"a-1 & $-$0.5 \\" in render(table, "latex")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_tables_compile_and_fit_the_page(results, tmp_path):
    odd = [[text] for text in (*string.punctuation, "é ą «α» † ± 😀 Ж", r"\input{x}", "word " * 40)]
    tables = [results, Table(string.punctuation, [Column("[x]")], odd, ["[1] 注"])]
    body = "".join(render(table, "latex") for table in tables)
    (tmp_path / "paper.tex").write_text(DOCUMENT % body, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout
    assert b"Overfull" not in done.stdout
