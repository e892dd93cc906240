"""Tables as LaTeX floats that need only the booktabs package."""

import re

from campaign.tables.model import Column, Entry, Table, printable

LINE = 74
"""About how many characters of small type fit across a page."""
PARAGRAPH = LINE // 2
"""A column of longer text than this is set as paragraphs."""

_SYMBOLS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After the `\\` or rule that ends the row before, a bare `[` or `*` would be an argument.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar\allowbreak{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "●": r"$\bullet$",
    "○": r"$\circ$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "α": r"$\alpha$",
    "Δ": r"$\Delta$",
}
_ARROWS = {"higher": r"\,$\uparrow$", "lower": r"\,$\downarrow$", None: ""}
_LIGATURE = re.compile(r"([-',])(?=\1)")

# pdfLaTeX stops at a character that the document has not set up, such as Chinese without CJKutf8.
# This macro then prints the code point instead.
_UNICODE = r"""\def\unichar#1#2{\ifdefined\Umathchar#1\else
\ifcsname u8:\detokenize{#1}\endcsname{\fontencoding{T1}\selectfont#1}\else
\ifcsname CJK@enc\endcsname#1\else{\tiny[#2]}\fi\fi\fi}"""


def render(table: Table) -> str:
    groups = table.groups()
    rows = [row for group in groups for row in group]
    widths = [
        max([_width(column.title) + 1, *(_entry_width(row[n]) for row in rows)])
        for n, column in enumerate(table.columns)
    ]
    panels = table.panels([min(width, PARAGRAPH) + 2 for width in widths], LINE)
    tabulars = [_tabular(table, groups, panel, widths) for panel in panels]
    lines = [rf"\caption{{{_escape(table.title)}}}\smallskip"] if table.title else []
    lines.append("\n\\par\\medskip\n".join(tabulars))
    if table.notes:
        lines.append(r"\par\smallskip\raggedright\footnotesize")
        lines.extend(rf"{_escape(note)}\par" for note in table.notes)
    body = "\n".join(lines)
    if r"\unichar" in body:
        body = f"{_UNICODE}\n{body}"
    return f"""% Needs \\usepackage{{booktabs}}
\\begin{{table*}}[tp]
\\centering\\small\\setlength{{\\tabcolsep}}{{4pt}}
{body}
\\end{{table*}}
"""


def _width(text: str) -> int:
    return round(sum(1.5 if c.isupper() else 1 if c.isascii() else 4 for c in text))


def _entry_width(entry: Entry) -> int:
    return max(_width(entry.text + entry.mark), len(entry.interval) * 3 // 4)


def _alignment(column: Column, width: int) -> str:
    if width > PARAGRAPH:
        return rf"p{{{PARAGRAPH / LINE}\linewidth}}"
    return "r" if column.format else "l"


def _tabular(
    table: Table, groups: list[list[list[Entry]]], panel: list[int], widths: list[int]
) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cells) + r" \\"

    columns = [table.columns[n] for n in panel]
    alignment = "".join(_alignment(table.columns[n], widths[n]) for n in panel)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    lines.append(line([_escape(column.title) + _ARROWS[column.better] for column in columns]))
    for group in groups:
        lines.append(r"\midrule")
        for row in group:
            lines.append(line([_cell(row[n], table.columns[n]) for n in panel]))
            if any(row[n].interval for n in panel):
                lines.append(line([_interval(row[n]) for n in panel]))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _cell(entry: Entry, column: Column) -> str:
    text = _minus(_escape(entry.text)) if column.format else _escape(entry.text)
    if entry.best:
        text = rf"\textbf{{{text}}}"
    if not entry.mark:
        return text
    mark = rf"\textsuperscript{{{_escape(entry.mark)}}}"
    return text + (rf"\rlap{{{mark}}}" if column.format else mark)


def _interval(entry: Entry) -> str:
    return rf"{{\scriptsize {_minus(_escape(entry.interval))}}}" if entry.interval else ""


def _minus(number: str) -> str:
    return re.sub(r"(?<!\w)-(?=\d)", "$-$", number)


def _escape(text: str) -> str:
    symbols = (
        _SYMBOLS.get(c) or (c if c.isascii() else rf"\unichar{{{c}}}{{{ord(c):04X}}}")
        for c in printable(text)
    )
    return _LIGATURE.sub(r"\1{}", "".join(symbols))
