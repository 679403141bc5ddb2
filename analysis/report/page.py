"""The report: one HTML file without scripts, and the same results as LaTeX, figures, CSV, JSON and an R script."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

lazy from jinja2 import Environment, StrictUndefined

from analysis.report import apa, tables, text
from analysis.report.extras import Extras
from analysis.report.r_script import r_script
from analysis.report.text import Table, Text
from analysis.stats.run import Analysis
lazy from analysis.report.figures import Drawing, draw

FOLDER = Path(__file__).parent
STYLES = FOLDER.parent / "static/analysis/report.css"
LATEX_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\usepackage{array,booktabs,graphicx,longtable}
\begin{document}"""


@dataclass(frozen=True)
class Section:
    title: str
    tables: list[Table]
    lead: str = ""
    sentences: list[Text] = field(default_factory=list)


class Report:
    def __init__(
        self,
        analysis: Analysis,
        title: str,
        extras: Extras | None = None,
        data_file: str = "participants.csv",
        only: Mapping[str, str] | None = None,
    ) -> None:
        """`data_file` is where the R script finds the table, from its own folder, and `only` picks the rows there."""
        self.analysis, self.title, self.data_file, self.only = analysis, title, data_file, only
        self.extras = extras or Extras()
        self.notes = [*analysis.problems, *analysis.plan.notes, *self.extras.notes]

    @cached_property
    def sections(self) -> list[Section]:
        analysis, found = self.analysis, self.analysis.results
        sections = [Section("Participants", [tables.flow(analysis, self.extras), tables.who(analysis, self.extras)])]
        for planned, title, lead in (
            (True, "Planned tests", "The significance level is .05, after Holm’s correction for tests in a family."),
            (False, "Exploratory tests", "These were added or changed after the plan was frozen."),
        ):
            results = [result for result in found if result.planned == planned]
            sections.append(Section(title, tables.results(results), lead, [apa.rich_sentence(r) for r in results]))
        described = [tables.descriptives(found), *tables.counts(found), tables.reliabilities(self.extras.reliabilities)]
        sections += [
            Section("Exclusions", [tables.sensitivity(analysis)]),
            Section("Descriptives", described),
            Section("Assumptions", [tables.checks(found)]),
        ]
        return [
            Section(section.title, filled, section.lead, section.sentences)
            for section in sections
            if (filled := [table for table in section.tables if table.rows]) or section.sentences
        ]

    @cached_property
    def drawings(self) -> list[Drawing]:
        return [draw(figure, self.analysis, self.extras) for figure in self.analysis.figures]

    def html(self) -> str:
        return self._render("report.html", body=self.body(), styles=STYLES.read_text(encoding="utf-8"))

    def body(self, linked: str = "") -> str:
        """With `linked`, the address of the folder that holds `files()`, figures are linked and not embedded."""
        return self._render("body.html", linked=linked)

    def _render(self, template: str, **context: str) -> str:
        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        environment.filters |= {
            "rich": text.html,
            "latex": text.latex,
            "latex_table": text.latex_table,
            "base64": lambda data: base64.b64encode(data).decode(),
        }
        return environment.from_string((FOLDER / template).read_text(encoding="utf-8")).render(report=self, **context)

    def latex(self) -> str:
        blocks = [LATEX_PREAMBLE, rf"\section*{{{text.latex(self.title)}}}", *map(text.latex, self.notes)]
        for section in self.sections:
            blocks += [rf"\subsection*{{{section.title}}}", text.latex(section.lead)]
            blocks += [*map(text.latex_table, section.tables), *map(text.latex, section.sentences)]
        blocks += [
            "\\begin{figure}[p]\n\\centering\n"
            f"\\includegraphics[width={drawing.width:.2f}in,height=0.85\\textheight,keepaspectratio]"
            f"{{figures/{drawing.name}.pdf}}\n"
            f"\\caption{{{text.latex(f'{drawing.title}. {drawing.caption}')}}}\n\\end{{figure}}"
            for drawing in self.drawings
            if not drawing.reason
        ]
        return "\n\n".join([*filter(None, blocks), "\\end{document}\n"])

    def data_csv(self) -> bytes:
        """The columns that the plan uses, as the R script reads them."""
        analysis = self.analysis
        used = {named.column for step in analysis.steps for named in step.test.named_columns()}
        used |= {rule.column for step in analysis.steps for rule in step.exclusions}
        return text.csv_bytes(analysis.table[[column for column in analysis.table if column in used]])

    def numbers(self) -> dict[str, bytes]:
        """The results, and the script that checks them."""
        return {
            "results.csv": text.csv_bytes(self.analysis.to_frame()),
            "results.json": json.dumps(self.analysis.to_json(), indent=2, allow_nan=False).encode(),
            "recompute.R": r_script(self.analysis, self.data_file, self.only).encode(),
        }

    def files(self) -> dict[str, bytes]:
        files = {"report.html": self.html().encode(), "results.tex": self.latex().encode(), **self.numbers()}
        for drawing in self.drawings:
            if not drawing.reason:
                files |= {f"figures/{drawing.name}.{kind}": drawing.saved(kind) for kind in ("svg", "pdf")}
        return files
