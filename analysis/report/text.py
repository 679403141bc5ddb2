"""Sentences and tables that can be written as plain text, HTML or LaTeX. Only symbols are markup; strings are text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from participants import spreadsheet


class Symbol(NamedTuple):
    plain: str
    html: str
    latex: str


def _letter(letter: str, subscript: str = "") -> Symbol:
    if not subscript:
        return Symbol(letter, f"<i>{letter}</i>", rf"\textit{{{letter}}}")
    latex = rf"\textit{{{letter}}}\textsubscript{{{subscript}}}"
    return Symbol(f"{letter}_{subscript}", f"<i>{letter}</i><sub>{subscript}</sub>", latex)


SYMBOLS = {
    **{name: _letter(name) for name in ("t", "F", "U", "V", "H", "r", "d", "b", "p", "n", "N", "M", "SD", "Mdn", "df")},
    "d_z": _letter("d", "z"),
    "r_s": _letter("r", "s"),
    "r_rb": _letter("r", "rb"),
    "p_holm": _letter("p", "Holm"),
    "partial_r": _letter("r", "partial"),
    "kendalls_w": _letter("W"),
    "cramers_v": _letter("V", "Cramér"),
    "r_squared": Symbol("R²", "<i>R</i>²", "$R^2$"),
    "chi_square": Symbol("χ²", "χ²", r"$\chi^2$"),
    "eta_squared": Symbol("η²", "η²", r"$\eta^2$"),
    "partial_eta_squared": Symbol("partial η²", "η<sub>p</sub>²", r"$\eta_p^2$"),
    "epsilon_squared": Symbol("ε²", "ε²", r"$\varepsilon^2$"),
    "phi": Symbol("φ", "φ", r"$\phi$"),
    "alpha": Symbol("α", "α", r"$\alpha$"),
}
LATEX_TEXT = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "−": "$-$", "×": r"$\times$", "’": "'", "`": r"\textasciigrave{}"}
    # After the \\ that ends a row, [ and * would be read as its options.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)

Text = str | Sequence[str | Symbol]


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    """A row that is shorter than the header lets its last cell span the rest."""
    notes: Sequence[Text] = ()
    text_columns: int = 1
    """How many leading columns hold words. The others hold numbers."""


def _parts(text: Text) -> Sequence[str | Symbol]:
    return [text] if isinstance(text, str) else text


def one_line(text: str) -> str:
    """Without line breaks, or control characters, which XML and TeX refuse and a terminal obeys."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+", " ", text)


def joined(texts: Iterable[Text], separator: str = ", ") -> list[str | Symbol]:
    return [part for text in texts if text for part in (separator, *_parts(text))][1:]


def plain(text: Text) -> str:
    return "".join(part.plain if isinstance(part, Symbol) else one_line(part) for part in _parts(text))


def html(text: Text) -> Markup:
    return Markup().join(Markup(part.html) if isinstance(part, Symbol) else one_line(part) for part in _parts(text))


def latex(text: Text) -> str:
    parts = _parts(text)
    return "".join(part.latex if isinstance(part, Symbol) else one_line(part).translate(LATEX_TEXT) for part in parts)


def latex_table(table: Table) -> str:
    width = len(table.header)

    def line(cells: Sequence[Text]) -> str:
        # A column's name is one long word, which would run into the next cell.
        written = [latex(cell).replace(r"\_", r"\_\allowbreak{}") for cell in cells]
        if len(cells) < width:
            written[-1] = rf"\multicolumn{{{width - len(cells) + 1}}}{{p{{0.5\linewidth}}}}{{{written[-1]}}}"
        return " & ".join(written) + r" \\"

    words = rf">{{\raggedright\arraybackslash}}p{{{0.26 if table.text_columns == 1 else 0.19}\linewidth}}"
    head = [r"\toprule", line(table.header), r"\midrule"]
    lines = [
        r"{\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{longtable}}{{{words * table.text_columns}{'r' * (width - table.text_columns)}}}",
        rf"\caption{{{latex(table.title)}}} \\",
        *head,
        r"\endfirsthead",
        *head,
        r"\endhead",
        *map(line, table.rows),
        r"\bottomrule",
        r"\end{longtable}",
    ]
    if table.notes:
        lines.append(rf"\noindent\textit{{Note.}} {latex(joined(table.notes, ' '))}\par")
    return "\n".join([*lines, "}"])


def csv_bytes(frame: pd.DataFrame) -> bytes:
    cells = frame.astype(object).where(frame.notna(), None)
    return spreadsheet.csv_bytes([list(frame.columns), *cells.to_numpy().tolist()])
