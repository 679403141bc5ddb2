"""The figures of the report's persona half."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from torch import Tensor

from modelserver.building.report import BLUE, GREEN, GREY, ORANGE

COLUMNS = 4


def _panels(figure: Figure, titles: Sequence[str], height: float) -> Iterator[Axes]:
    columns = min(COLUMNS, len(titles))
    rows = math.ceil(len(titles) / columns)
    figure.set_size_inches(max(2.5 * columns, 4), height * rows + 0.4)
    for index, title in enumerate(titles, 1):
        axes = figure.add_subplot(rows, columns, index)
        axes.set_title(title, fontsize=10)
        axes.tick_params(labelsize=8)
        yield axes


def _scatter(axes: Axes, x: Sequence[float], y: Sequence[float]) -> None:
    axes.plot(x, y, "o", color=BLUE, alpha=0.55, markersize=4, markeredgewidth=0)
    if len(set(x)) > 1:
        ends = [min(x), max(x)]
        axes.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), color=ORANGE)


def level_chart(traits: Mapping[str, Any]) -> Figure:
    figure = Figure(layout="constrained")
    titles = [f"{name}\nR² {each['r2']}" for name, each in traits.items()]
    for axes, each in zip(_panels(figure, titles, 2.4), traits.values(), strict=True):
        axes.axhline(0, color=GREY, linewidth=0.6)
        _scatter(axes, each["levels"], each["scores"])
        axes.set(xticks=[1, 2, 3, 4, 5], yticks=[-1, 0, 1], ylim=(-1.1, 1.1))
    figure.supxlabel("Level that the prompt was written at", fontsize=10)
    figure.supylabel("Score", fontsize=10)
    return figure


def behaviour_chart(behaviour: Mapping[str, Any]) -> Figure:
    figure = Figure(layout="constrained")
    titles = [f"{name}\nr {each['r'] or 'not measured'}" for name, each in behaviour.items()]
    for axes, each in zip(_panels(figure, titles, 2.4), behaviour.values(), strict=True):
        _scatter(axes, each["scores"], each["judged"])
        axes.set(xticks=[-1, 0, 1], xlim=(-1.1, 1.1), yticks=[0, 50, 100], ylim=(-5, 105))
    figure.supxlabel("The prompt's score", fontsize=10)
    figure.supylabel("Judge's rating of its replies", fontsize=10)
    return figure


def layer_chart(choices: Mapping[str, Any], chosen: Sequence[int]) -> Figure:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes = figure.add_subplot()
    axes.axvspan(min(chosen) - 0.4, max(chosen) + 0.4, color="#e5e7eb", label="chosen layers")
    styles = zip([GREY, "black", BLUE, ORANGE, GREEN], "xos^D", strict=True)
    for (place, curve), (colour, marker) in zip(choices["r2"].items(), styles, strict=False):
        axes.plot(choices["layers"], curve, color=colour, marker=marker, markersize=4, label=place)
    axes.set(xlabel="Layer", ylabel="Mean R²", ylim=(0, 1), xticks=choices["layers"])
    figure.legend(loc="outside right center", frameon=False, fontsize=9)
    return figure


def heatmap(traits: Sequence[str], vectors: Tensor) -> Figure:
    """`vectors` is [traits, hidden]. Each is folded into a square, as in the paper."""
    figure = Figure(layout="constrained")
    side = math.ceil(math.sqrt(vectors.shape[1]))
    for axes, vector in zip(_panels(figure, traits, 2.2), vectors.numpy(), strict=True):
        cells = np.full(side * side, np.nan)
        cells[: len(vector)] = vector / (vector.std() or 1)
        image = axes.imshow(cells.reshape(side, side), cmap="RdBu_r", vmin=-3, vmax=3, interpolation="none")
        axes.set_axis_off()
    figure.colorbar(image, ax=figure.axes, shrink=0.7, label="High pole minus low, in standard deviations")
    return figure
