"""One panel of a figure, and the colours and helpers that the plots share."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from analysis.report.extras import Extras
from analysis.report.text import Table, one_line
from analysis.stats import assumptions, effects
from analysis.stats.result import NotTestable
from analysis.stats.run import Analysis
from participants.protocol.plan import GroupedPlot, Plot

INK, MUTED = "#1c2128", "#7a848f"
# Okabe and Ito's palette, which people with any common colour blindness can tell apart. Markers differ as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#7a848f")
MARKERS = "os^DvPX*"
MAX_DOTS = 200


def wrapped(text: str, width: int, lines: int = 3) -> str:
    return textwrap.fill(one_line(text), width, max_lines=lines, placeholder="…")


def mean_and_margin(values: np.ndarray) -> tuple[float, float]:
    """The mean, and half its 95% interval."""
    if len(values) < 2:
        return float(values.mean()), math.nan
    estimate = effects.t_interval("", 0, values.std(ddof=1) / math.sqrt(len(values)), len(values) - 1)
    assert estimate.interval
    return float(values.mean()), estimate.interval[1]


@dataclass
class Panel:
    """What a plot draws on and reads from. The plot fills in the fields that have defaults."""

    axes: Axes
    analysis: Analysis
    extras: Extras
    title: str
    across: int
    first_in_row: bool
    in_last_row: bool
    size: tuple[float, float] = (3.4, 2.7)
    """In inches, before the figure is fitted to the page."""
    caption: list[str] = field(default_factory=list)
    legend: dict[str, Artist] = field(default_factory=dict)
    legend_in_one_row: bool = False
    shared_limits: str = ""
    """The axes, such as "xy", that have the same range in every panel."""
    tables: list[Table] = field(default_factory=list)

    def label(self, column: str, width: int = 34) -> str:
        return wrapped(self.extras.labels.get(column, column.replace("_", " ")), width, lines=4)

    def labels(self, columns: Sequence[str], width: int, on_axis: bool = False) -> list[str]:
        """An item that was asked twice has the same wording both times; then what differs in its names is added.

        With `on_axis`, a wording that all of them share is left to the axis.
        """
        labels = []
        for column in columns:
            alike = [other.split("_") for other in columns if self.label(other) == self.label(column)]
            words = [word for word in column.split("_") if not all(word in name for name in alike)]
            own = " ".join(words or column.split("_"))
            if len(alike) == 1:
                labels.append(self.label(column, width))
            elif on_axis and len(alike) == len(columns):
                labels.append(wrapped(own, width))
            else:
                labels.append(wrapped(f"{own.capitalize()}: {self.label(column, 200)}", width))
        return labels

    def beside(self, y: float, text: str, right: bool) -> None:
        """Writes in the margin, at a distance in points, which stays the same when the layout resizes the panel."""
        place: dict[str, Any] = {"xycoords": self.axes.get_yaxis_transform(), "textcoords": "offset points"}
        self.axes.annotate(
            text, (int(right), y), (6 if right else -6, 0), ha="left" if right else "right", va="center", **place
        )

    def data(self, figure: Plot, complete: bool = True) -> pd.DataFrame:
        data = self.analysis.sample.select(figure, self.analysis.included, complete)[0]
        assumptions.require_participants(data, 1)
        return data

    def groups(self, figure: GroupedPlot, complete: bool = True) -> dict[str, pd.DataFrame]:
        data = self.data(figure, complete)
        if not figure.by:
            return {"": data}
        groups = {str(level): rows for level, rows in data.groupby(figure.by, observed=True)}
        if not 0 < len(groups) <= len(COLOURS):
            raise NotTestable(f"{figure.by} has {len(groups)} groups, and a figure shows 1 to {len(COLOURS)}")
        return groups

    def style(self, figure: GroupedPlot, level: str) -> dict[str, Any]:
        """A group keeps its colour and marker in every figure."""
        place = 0
        if figure.by:
            sample = self.analysis.sample
            codes = sample.categories(figure.by).codes
            if codes.max() < len(COLOURS):
                place = codes[sample.has_value(figure.by, [level])][0]
            else:
                place = list(self.groups(figure, complete=False)).index(level)
        return {"color": COLOURS[place], "marker": MARKERS[place]}

    def dots(self, values: np.ndarray) -> np.ndarray:
        """The participants to draw one by one. More would only blot the figure and swell the file."""
        if len(values) <= MAX_DOTS:
            return values
        self.caption.append(f"At most {MAX_DOTS} participants of a group are drawn, at random; summaries use everyone.")
        return np.random.default_rng(0).choice(values, MAX_DOTS, replace=False)
