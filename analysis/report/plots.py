"""Plots that show participants one by one: raincloud, paired, and predicted against actual."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from scipy import stats

from analysis.report import apa
from analysis.report.panel import COLOURS, INK, MUTED, Panel, mean_and_margin, wrapped
from analysis.stats.assumptions import is_constant
from participants.protocol.plan import PairedPlot, PredictedActual, Raincloud

MEAN_STYLE: dict[str, Any] = {
    "markersize": 4.5,
    "markeredgecolor": "white",
    "markeredgewidth": 0.5,
    "capsize": 2,
    "zorder": 4,
}


def _whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all())


def _jittered(panel: Panel, values: np.ndarray, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """Whole-numbered answers would hide each other. With `shape`, a participant's answers move together."""
    if not _whole(values):
        return values
    panel.caption.append("Whole-numbered answers are jittered.")
    return values + np.random.default_rng(1).uniform(-0.12, 0.12, shape or values.shape)


def _value_axis(panel: Panel, values: np.ndarray) -> None:
    if _whole(values) and values.min() == values.max():  # or the axis would span nothing but the jitter
        panel.axes.set_ylim(values.min() - 1.2, values.max() + 1.2)
    panel.axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=_whole(values)))
    panel.axes.grid(axis="y")


def raincloud(figure: Raincloud, panel: Panel) -> None:
    axes, groups = panel.axes, panel.groups(figure)
    panel.caption.append(
        "Dots are participants, boxes show the median and quartiles, and black markers the mean with its 95% interval."
    )
    for place, (level, rows) in enumerate(groups.items()):
        values, style = rows[figure.outcome].to_numpy(), panel.style(figure, level)
        colour = style["color"]
        if len(values) > 2 and not is_constant(values):
            # Half a scale point at least, or ratings would show a peak at each whole number.
            bandwidth = max(len(values) ** -0.2, _whole(values) * 0.5 / values.std(ddof=1))
            heights = np.linspace(values.min(), values.max(), 60)
            density = stats.gaussian_kde(values, bandwidth)(heights)
            edge = place + 0.06
            axes.fill_betweenx(heights, edge, edge + 0.36 * density / density.max(), color=colour, alpha=0.35, lw=0)
        low, median, high = np.percentile(values, [25, 50, 75])
        axes.add_patch(Rectangle((place - 0.06, low), 0.08, high - low, facecolor="white", edgecolor=colour, lw=0.8))
        axes.plot([place - 0.06, place + 0.02], [median] * 2, color=colour, lw=1.8, solid_capstyle="butt")
        dots = _jittered(panel, panel.dots(values))
        spread = np.random.default_rng(place + 2).uniform(-0.36, -0.12, len(dots))
        axes.plot(place + spread, dots, linestyle="", markersize=2.6, markeredgewidth=0, alpha=0.55, **style)
        mean, margin = mean_and_margin(values)
        axes.errorbar(place + 0.14, mean, margin, color=INK, marker="D", lw=1, **MEAN_STYLE)
    width = max(9, 44 // (panel.across * min(len(groups), 3)))
    names = [f"{wrapped(level, width)}\nn = {len(rows)}".strip() for level, rows in groups.items()]
    axes.set_xticks(range(len(groups)), names)
    axes.set(xlim=(-0.55, len(groups) - 0.45), ylabel=panel.label(figure.outcome, 26 if panel.across > 1 else 34))
    _value_axis(panel, np.concatenate([rows[figure.outcome] for rows in groups.values()]))
    panel.size = (max(2.6, 0.7 + 1.3 * len(groups)), 2.8)


def paired(figure: PairedPlot, panel: Panel) -> None:
    axes, groups, columns = panel.axes, panel.groups(figure), list(figure.columns)
    panel.caption.append("Thin lines are participants; thick lines join the means, with their 95% intervals.")
    for place, (level, rows) in enumerate(groups.items()):
        values, style = rows[columns].to_numpy(), panel.style(figure, level)
        positions = np.arange(len(columns)) + 0.07 * (place - (len(groups) - 1) / 2)
        shown = panel.dots(values)
        lines = [np.column_stack([positions, person]) for person in _jittered(panel, shown, (len(shown), 1))]
        opacity = float(np.clip(8 / (len(shown) * len(groups)), 0.07, 0.35))
        axes.add_collection(LineCollection(lines, color=style["color"], alpha=opacity, lw=0.6))
        means, margins = zip(*map(mean_and_margin, values.T), strict=True)
        line = axes.errorbar(positions, means, margins, lw=1.8, elinewidth=1.1, **style, **MEAN_STYLE)
        if level:
            panel.legend[wrapped(level, 30)] = line[0]
    sizes = ", ".join(f"{len(rows)}{f' ({level})' if level else ''}" for level, rows in groups.items())
    panel.caption.append(f"{panel.title}{': ' * bool(panel.title)}n = {sizes}.")
    axes.set_xticks(range(len(columns)), panel.labels(columns, 36 // min(len(columns), 3) + 2, on_axis=True))
    if len({panel.label(column) for column in columns}) == 1:
        axes.set_ylabel(panel.label(columns[0], 26 if panel.across > 2 else 34))
    axes.set_xlim(-0.35, len(columns) - 0.65)
    _value_axis(panel, np.concatenate([rows[columns] for rows in groups.values()]))
    panel.size = (max(3.4, 1.1 * len(columns)), 2.8)


def predicted_actual(figure: PredictedActual, panel: Panel) -> None:
    axes, data = panel.axes, panel.data(figure)
    values = data[[figure.actual, figure.predicted]].to_numpy()
    panel.caption.append(
        "Dots are participants. The solid line is the least-squares fit; above the dashed line, predictions were too "
        "high."
    )
    pad = 0.06 * (np.ptp(values) or 1)
    limits = values.min() - pad, values.max() + pad
    axes.axline((limits[0], limits[0]), slope=1, color=MUTED, lw=0.7, linestyle=(0, (4, 3)))
    axes.plot(*panel.dots(values).T, "o", color=COLOURS[0], markersize=2.6, markeredgewidth=0, alpha=0.5)
    summary = f"n = {len(values)}"
    if len(values) > 2 and not any(map(is_constant, values.T)):
        fit = stats.linregress(*values.T)
        ends = np.array([values[:, 0].min(), values[:, 0].max()])
        axes.plot(ends, fit.intercept + fit.slope * ends, color=COLOURS[1], lw=1.5)
        summary = f"r = {apa.number(fit.rvalue, leading_zero=False)}, {summary}"
    axes.annotate(summary, (0, 1), (0, 3), xycoords="axes fraction", textcoords="offset points", size=7)
    axes.set_title(axes.get_title("left"), y=1, loc="left", pad=13)
    axes.set(xlim=limits, ylim=limits, box_aspect=1)
    if panel.in_last_row:
        axes.set_xlabel("Actual" if panel.title else panel.label(figure.actual))
    if panel.first_in_row:
        axes.set_ylabel("Predicted" if panel.title else panel.label(figure.predicted))
    axes.locator_params(nbins=5 if panel.across < 3 else 4, steps=[1, 2, 5, 10])
    panel.size, panel.shared_limits = (3.0, 3.1), "xy"
