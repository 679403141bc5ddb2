"""The validation report: one HTML file, with its figures as inline SVG and no scripts."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
import matplotlib
from markupsafe import Markup
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#6b7280"


@dataclass
class Table:
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    """Cells are shown with `str`, and floats to two decimals."""


@dataclass
class Chart:
    caption: str
    figure: Figure


@dataclass
class Section:
    title: str
    blocks: Sequence[str | Table | Chart]
    """A string is a paragraph. All text is escaped."""


def render_report(title: str, sections: Sequence[Section]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["svg"] = _svg
    environment.filters["cell"] = lambda cell: f"{cell:.2f}" if isinstance(cell, float) else str(cell)
    return environment.get_template("report.html.jinja").render(title=title, sections=sections)


def _svg(chart: Chart) -> Markup:
    for axes in chart.figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    drawing = io.StringIO()
    # The salt makes ids repeatable between builds and distinct between charts.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": chart.caption}):
        chart.figure.savefig(drawing, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    svg = drawing.getvalue()
    return Markup(re.sub(r'<g id="[^"]*">', "<g>", svg[svg.index("<svg") :]))
