"""A table as Markdown, CSV or LaTeX. In each, a value is text and nothing more."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hitlbench.reports import markdown
from hitlbench.reports.exports.tables import Row, Table
from hitlbench.text import inert

_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠])")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?=[\s"]*[=+\-@])')

_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        # A row that began with one of these would be read as an option of the `\\` before it.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_WIDEST_UNWRAPPED = 40
_ROWS_ON_A_PAGE = 40


def as_markdown(table: Table, notes: Sequence[str] = ()) -> str:
    paragraphs = [markdown.table(table.headers, table.rows)]
    paragraphs += [f"Note: {markdown.escaped(note)}" for note in notes]
    return "\n\n".join(paragraphs) + "\n"


def as_csv(table: Table, notes: Sequence[str] = ()) -> str:
    """Writes a table as CSV, which has no place for its notes."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_FORMULA_AFTER_SEMICOLON.sub("'", _FORMULA.sub("'", inert(value))) for value in row]
        for row in (table.headers, *table.rows)
    )
    return text.getvalue()


def as_latex(table: Table, notes: Sequence[str] = ()) -> str:
    def line(row: Row) -> str:
        return " & ".join(map(_latex, row)) + r" \\"

    long = len(table.rows) > _ROWS_ON_A_PAGE
    kind = "longtable" if long else "tabular"
    columns = "".join(
        "p{6cm}" if max(map(len, column)) > _WIDEST_UNWRAPPED else "l"
        for column in zip(table.headers, *table.rows, strict=True)
    )
    lines = [
        rf"% Needs \usepackage{{booktabs{',longtable' if long else ''}}}",
        rf"\begin{{{kind}}}{{{columns}}}",
        r"\toprule",
        line(table.headers),
        r"\midrule\endhead" if long else r"\midrule",
        *map(line, table.rows),
        r"\bottomrule",
        rf"\end{{{kind}}}",
        *(rf"\par Note: {_latex(note)}" for note in notes),
    ]
    return "\n".join(lines) + "\n"


def _latex(text: str) -> str:
    return inert(text).translate(_LATEX).replace("--", "-{}-")


class Notation(NamedTuple):
    suffix: str
    write: Callable[[Table, Sequence[str]], str]


NOTATIONS = {
    "markdown": Notation(".md", as_markdown),
    "csv": Notation(".csv", as_csv),
    "latex": Notation(".tex", as_latex),
}
