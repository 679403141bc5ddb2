"""Plots of summaries: Likert bars, the forest of effect sizes, and means by turn."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, MultipleLocator, PercentFormatter
from scipy import stats

from analysis.report import apa
from analysis.report.panel import COLOURS, INK, MARKERS, MUTED, Panel, mean_and_margin, wrapped
from analysis.report.text import SYMBOLS, Table, Text
from analysis.stats.result import ALPHA, NotTestable
from analysis.stats.sample import Sample
from participants.protocol.plan import ByTurn, Forest, LikertBars

NEUTRAL = "#e3e5e8"
LEAST_LABELLED_SHARE = 0.07
LEAST_FOR_INTERVAL = 3


def likert(figure: LikertBars, panel: Panel) -> None:
    axes, groups = panel.axes, panel.groups(figure, complete=False)
    points = np.arange(figure.scale[0], figure.scale[1] + 1)
    shares, places, names, place = [], [], [], 0.0
    for column, item in zip(figure.columns, panel.labels(figure.columns, 40), strict=True):
        answered = {level: rows[column].dropna().to_numpy() for level, rows in groups.items() if rows[column].count()}
        for level, answers in answered.items():
            if not np.isin(answers, points).all():
                raise NotTestable(f"{column} has answers other than the whole numbers {points[0]} to {points[-1]}")
            shares.append((answers[:, None] == points).mean(axis=0))
            names.append(f"{wrapped(level, 22, lines=1)} (n = {len(answers)})" if level else f"n = {len(answers)}")
            places.append(place := place + 1)
        if answered:
            panel.beside(place - (len(answered) - 1) / 2, item, right=False)
            place += 0.45
    if not shares:
        raise NotTestable("nobody has answered these items")
    widths = np.array(shares)
    half = len(points) // 2
    lefts = widths.cumsum(axis=1) - widths
    lefts -= (widths[:, :half].sum(axis=1) + widths[:, half] / 2 * (len(points) % 2))[:, None]
    for index, point in enumerate(points):
        tone = 2 * index / (len(points) - 1) - 1
        colour = colormaps["RdBu"](0.5 + 0.42 * tone) if tone else NEUTRAL
        axes.barh(places, widths[:, index], 0.8, lefts[:, index], color=colour, edgecolor="white", lw=0.5)
        for y, width, left in zip(places, widths[:, index], lefts[:, index], strict=True):
            if width >= LEAST_LABELLED_SHARE:
                ink = "white" if abs(tone) > 0.75 else INK
                label = axes.text(
                    left + width / 2, y, f"{100 * width:.0f}", ha="center", va="center_baseline", size=6.5
                )
                label.set(color=ink, in_layout=False)
        anchor = {points[0]: figure.anchors[0], points[-1]: figure.anchors[1]}.get(point, "") if figure.anchors else ""
        panel.legend[wrapped(f"{point} {anchor}", 20)] = Patch(color=colour)
    axes.axvline(0, color=INK, lw=0.6, zorder=0.8)
    axes.set_yticks(places, names, size=7)
    axes.yaxis.tick_right()
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.set(xlim=(lefts.min() - 0.02, (lefts + widths).max() + 0.02), ylim=(places[-1] + 0.7, 0.3))
    axes.xaxis.set_major_locator(MultipleLocator(0.25))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{abs(share):.0%}"))
    panel.size, panel.legend_in_one_row = (7, 0.55 + (0.25 if len(groups) > 1 else 0.3) * place), True
    panel.caption.append("The percentage who gave each answer, on either side of the middle of the scale.")


def forest(figure: Forest, panel: Panel) -> None:
    axes = panel.axes
    named = [r for name in figure.tests for r in panel.analysis.results if name in (r.name, r.family)]
    named = list({(result.name, result.term): result for result in named}.values())
    shown = [(result, result.effect) for result in named if result.effect]
    if not shown:
        raise NotTestable("none of its tests has an effect size yet")
    if figure.sort:
        shown.sort(key=lambda pair: -pair[1].value)
    kinds = list(dict.fromkeys(SYMBOLS[effect.name].plain.replace("_", "") for _, effect in shown))
    values = []
    for place, (result, effect) in enumerate(shown):
        significant = result.deciding_p is not None and result.deciding_p < ALPHA
        colour = COLOURS[0] if significant else MUTED
        style: dict[str, Any] = {
            "marker": "o",
            "markersize": 4.5,
            "color": colour,
            "markerfacecolor": colour if significant else "white",
        }
        if effect.interval:
            axes.plot(effect.interval, [place] * 2, color=colour, lw=1.3)
        axes.plot(effect.value, place, **style)
        panel.legend["significant" if significant else "not significant"] = Line2D([], [], **style)
        kind = f"{SYMBOLS[effect.name].plain.replace('_', '')} = " * (len(kinds) > 1)
        value = apa.number(effect.value, leading_zero=effect.name in apa.UNBOUNDED)
        values.append(f"{kind}{value} {apa.interval(effect) if effect.interval else ''}")
    axes.axvline(0, color=INK, lw=0.6, zorder=1)
    titles = [wrapped(result.title + " (exploratory)" * (not result.planned), 42, lines=2) for result, _ in shown]
    axes.set_yticks(range(len(shown)), titles)
    for place, value in enumerate(values):
        panel.beside(place, value, right=True)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    axes.set(ylim=(len(shown) - 0.4, -0.6), xlabel=f"Effect size ({', '.join(kinds)}) with 95% interval")
    line = 0.3 if any("\n" in title for title in titles) else 0.21
    panel.size = (min(7, 4.4 + 0.06 * max(map(len, titles))), 0.7 + line * len(shown))
    if any(result.family for result, _ in shown):
        panel.caption.append("In a family, significance follows Holm’s correction; the intervals are not corrected.")
    if untested := [result.title for result in named if result.reason]:
        panel.caption.append(f"Not tested: {', '.join(untested)}.")
    panel.caption += [result.note for result in named if result.note]


def _turn_series(figure: ByTurn, panel: Panel) -> dict[str, tuple[pd.Series, dict[str, Any]]]:
    """Each line's values by (turn, participant), and its style. Several chats of one participant are averaged."""
    turns, table = panel.extras.turns, panel.analysis.table
    if turns is None or turns.empty:
        raise NotTestable("there are no chat turns")
    for column in ("participant", "turn", *figure.measures, *figure.turns):
        if column not in turns:
            raise NotTestable(f"the table of turns has no column named {column}")
    wanted = (turns["turn"] <= figure.last_turn) & Sample(turns).matching(figure.turns)
    turns = turns.loc[wanted, ["participant", "turn", *figure.measures]].astype(dict.fromkeys(figure.measures, float))
    series = {}
    for level, rows in panel.groups(figure).items():
        members = turns[turns["participant"].isin(panel.analysis.sample.column("participant").iloc[rows.index])]
        means = members.groupby(["turn", "participant"], observed=True).mean()
        for place, measure in enumerate(figure.measures):
            style = panel.style(figure, level) if level else {"color": COLOURS[place], "marker": MARKERS[place]}
            if means[measure].count():
                series[level or panel.label(measure, 60)] = means[measure].dropna(), style
    if not series:
        raise NotTestable(f"none of the {len(table)} participants has a turn with {' or '.join(figure.measures)}")
    return series


def _turn_interval(values: np.ndarray, share: bool) -> tuple[float, float]:
    if len(values) < LEAST_FOR_INTERVAL:
        return math.nan, math.nan
    mean, margin = mean_and_margin(values)
    if share:
        # Wilson's interval stays within 0 and 1, and has a width even when everyone is read correctly.
        spread = stats.norm.ppf(1 - ALPHA / 2) ** 2 / len(values)
        margin = math.sqrt(spread * (mean * (1 - mean) + spread / 4)) / (1 + spread)
        mean = (mean + spread / 2) / (1 + spread)
    return mean - margin, mean + margin


def by_turn(figure: ByTurn, panel: Panel) -> None:
    axes, share, series = panel.axes, figure.figure == "accuracy_by_turn", _turn_series(figure, panel)
    if share and not all(values.between(0, 1).all() for values, _ in series.values()):
        raise NotTestable("accuracy must lie between 0 and 1")
    rows: list[list[Text]] = []
    for name, (values, style) in series.items():
        turns = {turn: group.to_numpy() for turn, group in values.groupby("turn")}
        means = [group.mean() for group in turns.values()]
        lows, highs = zip(*(_turn_interval(group, share) for group in turns.values()), strict=True)
        axes.fill_between(list(turns), lows, highs, color=style["color"], alpha=0.14, lw=0)
        (line,) = axes.plot(
            list(turns), means, lw=1.3, markersize=3.4, markevery=1 + len(turns) * panel.across // 30, **style
        )
        if len(series) > 1 or figure.by:
            panel.legend[wrapped(name, 30)] = line
        for (turn, group), mean, low, high in zip(turns.items(), means, lows, highs, strict=True):
            limits = apa.ABSENT if math.isnan(low) else f"[{apa.number(low)}, {apa.number(high)}]"
            rows.append([name, f"{turn:g}", str(len(group)), apa.number(mean), limits])
    if share:
        axes.set_ylim(0, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    else:
        axes.axhline(0, color=MUTED, lw=0.6, zorder=1)
        axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(MaxNLocator(12 // panel.across + 1, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.grid(axis="y")
    axes.set_xlabel("Turn")
    if panel.first_in_row:
        axes.set_ylabel("Accuracy" if share else "Mean score")
    panel.size, panel.shared_limits = (4.2, 2.7), "y"
    header: list[Text] = ["Line", "Turn", [SYMBOLS["n"]], [SYMBOLS["M"]], "95% CI"]
    panel.tables.append(Table(f"{panel.title or 'means'} by turn", header, rows))
    panel.caption.append("Means over the participants who reached each turn, with 95% intervals.")
