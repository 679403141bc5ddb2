"""Lays out a plan's figures, with a panel for each `for_each` word, and saves them as SVG and PDF."""

import io
import math
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure as Canvas
from matplotlib.layout_engine import ConstrainedLayoutEngine

from analysis.report import plots, summary_plots
from analysis.report.extras import Extras
from analysis.report.panel import INK, Panel, wrapped
from analysis.report.text import Table
from analysis.stats.result import NotTestable
from analysis.stats.run import Analysis
from participants.protocol.plan import Figure

PAGE_WIDTH = 7.0
STYLE = {
    # A $ in a label is a dollar sign.
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ed",
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "svg.fonttype": "none",
    "svg.hashsalt": "studyplatform",
    # Publishers refuse Type 3 fonts.
    "pdf.fonttype": 42,
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_style_lock = threading.Lock()


class Kind(NamedTuple):
    plot: Callable[[Any, Panel], None]
    across: int
    """The most panels in a row."""


KINDS = {
    "raincloud": Kind(plots.raincloud, 3),
    "paired": Kind(plots.paired, 3),
    "predicted_actual": Kind(plots.predicted_actual, 4),
    "likert": Kind(summary_plots.likert, 1),
    "forest": Kind(summary_plots.forest, 1),
    "accuracy_by_turn": Kind(summary_plots.by_turn, 3),
    "drift": Kind(summary_plots.by_turn, 4),
}


@contextmanager
def _styled() -> Iterator[None]:
    """Matplotlib's settings are global, and reports are drawn on several threads."""
    with _style_lock, matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # SVG keeps text as text, so the reader's fonts supply the scripts that the bundled font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


@dataclass
class Drawing:
    name: str
    title: str
    canvas: Canvas
    caption: str = ""
    tables: list[Table] = field(default_factory=list)
    reason: str = ""
    """Why there is nothing to show."""

    @property
    def width(self) -> float:
        return self.canvas.get_figwidth()

    @cached_property
    def svg(self) -> bytes:
        return self._save("svg")

    def saved(self, kind: str) -> bytes:
        return self.svg if kind == "svg" else self._save(kind)

    def _save(self, kind: str) -> bytes:
        buffer = io.BytesIO()
        with _styled():
            self.canvas.savefig(buffer, format=kind, dpi=200, metadata=UNDATED.get(kind))
        return buffer.getvalue()


def draw(figure: Figure, analysis: Analysis, extras: Extras) -> Drawing:
    kind, entries = KINDS[figure.figure], figure.expanded()
    rows = math.ceil(len(entries) / kind.across)
    across = math.ceil(len(entries) / rows)
    with _styled():
        canvas = Canvas()
        grid = canvas.add_gridspec(rows, across)
        panels, reasons = [], []
        for place, (entry, words) in enumerate(zip(entries, figure.combinations(), strict=True)):
            title = ", ".join(words.values()).replace("_", " ")
            edges = place % across == 0, place + across >= len(entries)
            panel = Panel(canvas.add_subplot(grid[place]), analysis, extras, title, across, *edges)
            # A given height spares Matplotlib from measuring every tick to place the title.
            panel.axes.set_title(wrapped(title, 64 // across), y=1, loc="left")
            try:
                kind.plot(entry, panel)
                panels.append(panel)
            except NotTestable as error:
                reasons.append(str(error))
                panel.axes.set_axis_off()
                panel.axes.text(0, 0.5, wrapped(f"Not drawn: {error}", 24, lines=6), color=INK)
        title = _without_placeholders(figure.label or figure.name.replace("_", " "), figure)
        if not panels:
            return Drawing(figure.name, title, canvas, reason=reasons[0])
        _arrange(canvas, panels, rows, across)
    sentences = [sentence for panel in panels for sentence in panel.caption]
    sentences += [f"Only {column} = {' or '.join(values)}." for e in entries for column, values in e.where.items()]
    caption = " ".join(dict.fromkeys([*sentences, *(entry.note for entry in entries if entry.note)]))
    return Drawing(figure.name, title, canvas, caption, [table for panel in panels for table in panel.tables])


def _without_placeholders(label: str, figure: Figure) -> str:
    for word in figure.for_each:
        label = label.replace(f"<{word}>", f"each {word}")
    return label


def _arrange(canvas: Canvas, panels: list[Panel], rows: int, across: int) -> None:
    width, height = max(panel.size[0] for panel in panels), max(panel.size[1] for panel in panels)
    shrink = min(1, PAGE_WIDTH / (width * across))
    legend = {label: handle for panel in panels for label, handle in panel.legend.items()}
    columns = max(1, int(width * across * shrink / (0.45 + 0.065 * max(map(len, legend), default=0))))
    columns = max(columns, len(legend) * all(panel.legend_in_one_row for panel in panels))
    height = max(height * shrink, min(height, 2.4 if rows == 1 else 2)) * rows + 0.2 * math.ceil(len(legend) / columns)
    canvas.set_size_inches(width * across * shrink, height)
    if legend:
        canvas.legend(
            legend.values(), legend, loc="outside lower center", ncols=columns, columnspacing=1.1, handletextpad=0.4
        )
    for axis in panels[0].shared_limits:
        ends = [end for panel in panels for end in getattr(panel.axes, f"get_{axis}lim")()]
        for panel in panels:
            panel.axes.set(**{f"{axis}lim": (min(ends), max(ends))})
    # Laid out once here, so that saving each format only draws.
    ConstrainedLayoutEngine(w_pad=0.08).execute(canvas)
