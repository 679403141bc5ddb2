"""From activations to a readout: where to read, the directions, their zero and their scale."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import torch
from torch import Tensor

from modelserver.building.intervals import r_squared
from modelserver.building.workbench import Workbench
from modelserver.persona.examples import MIDDLE, Example
from modelserver.persona.places import Place, activations_at, reading_job
from modelserver.persona.read import Readout

PENALTIES = (0.03, 0.1, 0.3, 1.0)
UNSTATED_WEIGHT = 0.05
"""A prompt that says nothing of a trait pulls its score to zero, but gently: a cruel persona is also a cold one."""
BAND = 4
SCALE_QUANTILE = 0.75


@dataclass
class Readings:
    """Examples, and what the model made of them at every candidate place and layer."""

    examples: Sequence[Example]
    traits: Sequence[str]
    places: list[Place]
    layers: list[int]
    activations: Tensor  # [examples, places, layers, hidden]

    @classmethod
    def take(
        cls,
        bench: Workbench,
        examples: Sequence[Example],
        traits: Sequence[str],
        where: tuple[list[Place], list[int]],
        label: str,
    ) -> Readings:
        jobs = [reading_job(bench.model.chat, each.messages, *where) for each in examples]
        return cls(examples, traits, *where, activations_at(bench.run(jobs, label), where[0]))

    def __post_init__(self) -> None:
        levels = [[each.levels.get(trait, torch.nan) for trait in self.traits] for each in self.examples]
        self.targets = (torch.tensor(levels, dtype=torch.float64) - MIDDLE) / 2  # NaN where a prompt is silent
        self.graded = self.rows(lambda each: each.kind == "graded" and not each.chat)[:, None] & ~self.targets.isnan()

    def rows(self, wanted: Callable[[Example], bool]) -> Tensor:
        return torch.tensor([wanted(each) for each in self.examples])

    def at(self, places: Sequence[Place], layers: Sequence[int]) -> Tensor:
        chosen = self.activations[:, [self.places.index(place) for place in places]]
        return chosen[:, :, [self.layers.index(layer) for layer in layers]]

    def scores(self, readout: Readout, in_chat: bool = False) -> Tensor:
        return readout.scores(self.at(readout.places, readout.layers), in_chat)

    def mean_r2(self, raw: Tensor) -> float:
        each = [r_squared(self.targets[rows, at], raw[rows, at]) for at, rows in enumerate(self.graded.T)]
        return round(sum(each) / len(each), 4)


def fit_ridge(data: Readings) -> tuple[Readout, dict[str, Any]]:
    """Ridge regression of the level on standardised activations: a difference of means, whitened.

    Every choice is made by cross-validation. Returns the readout, and the figures behind its choices.
    """
    stated = torch.where(data.targets.isnan(), 0.0, 1.0).double()

    def quality(places: Sequence[Place], layers: Sequence[int]) -> float:
        return data.mean_r2(_ridge(data, _kernel(data.at(places, layers)), stated, PENALTIES[1])[1])

    by_layer = {place.name: [quality([place], [layer]) for layer in data.layers] for place in data.places}
    ranked = sorted(data.places, key=lambda place: -max(by_layer[place.name]))
    curve, width = by_layer[ranked[0].name], min(BAND, len(data.layers))
    start = max(range(len(curve) - width + 1), key=lambda at: sum(curve[at : at + width]))
    layers = data.layers[start : start + width]
    choices = [list(chosen) for count in (1, 2, 3) for chosen in combinations(ranked[:3], count)]
    places = max(choices, key=lambda chosen: quality(chosen, layers))

    activations = data.at(places, layers)
    kernel, weights = _kernel(activations), stated.clamp(min=UNSTATED_WEIGHT)
    fits = {penalty: _ridge(data, kernel, weights, penalty) for penalty in PENALTIES}
    penalty = max(fits, key=lambda each: data.mean_r2(fits[each][1]))
    duals, unseen = fits[penalty]
    features, mean, spread = _standardised(activations)
    directions = (duals.T @ features.double() / features.shape[1] / spread).float()
    # The intercept moves into the zero, which leaves a plain projection.
    raw = unseen - duals.sum(dim=0) + directions.double() @ mean.double()
    zero, scale = _calibrate(data, raw.float(), centred=True, quantile=SCALE_QUANTILE)
    readout = Readout(places, layers, directions.view(-1, *activations.shape[1:]), zero, scale)
    return readout, {"layers": data.layers, "r2": by_layer, "penalty": penalty}


def fit_projection(data: Readings, vectors: Tensor, as_published: bool) -> tuple[Readout, dict[str, Any]]:
    """Project on each trait's vector, shaped [traits, every layer, hidden], at the one best place and layer.

    As published, zero is not moved, and the extremes set the scale.
    """
    units = vectors / vectors.square().sum(dim=-1, keepdim=True).clamp(min=1e-12)

    def raw(place: Place, layer: int) -> Tensor:
        return data.at([place], [layer]).flatten(1) @ units[:, layer].T

    quality = {(place, layer): data.mean_r2(raw(place, layer)) for place in data.places for layer in data.layers}
    place, layer = max(quality, key=quality.__getitem__)
    zero, scale = _calibrate(data, raw(place, layer), not as_published, 1.0 if as_published else SCALE_QUANTILE)
    by_layer = {each.name: [quality[each, at] for at in data.layers] for each in data.places}
    return Readout([place], [layer], units[:, None, None, layer], zero, scale), {"layers": data.layers, "r2": by_layer}


def _standardised(activations: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    flat = activations.flatten(1)
    mean, spread = flat.mean(dim=0), flat.std(dim=0).clamp(min=1e-6)
    return (flat - mean) / spread, mean, spread


def _kernel(activations: Tensor) -> Tensor:
    features = _standardised(activations)[0]
    return (features @ features.T).double() / features.shape[1] + 1


def _ridge(data: Readings, kernel: Tensor, weights: Tensor, penalty: float) -> tuple[Tensor, Tensor]:
    """Dual coefficients, and each example's prediction by a fit without its fold. Both [examples, traits]."""
    duals, unseen = torch.zeros_like(weights), torch.zeros_like(weights)
    folds = torch.tensor([each.fold for each in data.examples])
    for trait, weight in enumerate(weights.T):
        rows = weight.nonzero()[:, 0]
        target = data.targets[rows, trait].nan_to_num()
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(kernel[rows][:, rows] + (penalty / weight[rows]).diag()))
        duals[rows, trait] = inverse @ target
        for fold in folds[rows].unique():
            left = folds[rows] == fold
            # A fold's residuals follow exactly from the one inverse, with no refit.
            residuals = torch.linalg.solve(inverse[left][:, left], duals[rows[left], trait])
            unseen[rows[left], trait] = target[left] - residuals
    return duals, unseen


def _calibrate(data: Readings, raw: Tensor, centred: bool, quantile: float) -> tuple[Tensor, Tensor]:
    """Zero is the mean neutral prompt, and each side's scale is a quantile of the prompts at its extreme."""
    alone = raw[data.rows(lambda each: each.kind == "neutral" and not each.chat)].mean(dim=0)
    in_chat = raw[data.rows(lambda each: each.kind == "neutral" and bool(each.chat))].mean(dim=0)
    zero = torch.stack([alone, in_chat]) - (0 if centred else alone)
    scale = torch.empty_like(zero)
    for trait, graded in enumerate(data.graded.T):
        distances = raw[:, trait] - zero[0, trait]
        for side, sign in enumerate((-1, 1)):
            reach = (sign * distances[graded & (data.targets[:, trait] == sign)]).quantile(quantile)
            # Where a pole's prompts barely cross zero, dividing by their reach would blow noise up to 100%.
            scale[side, trait] = max(float(reach), float(distances[graded].std()) / 2, 1e-9)
    return zero, scale
