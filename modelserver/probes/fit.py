"""Fits the probes. Everything here sees training rows only."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from torch import Tensor

from modelserver.contracts import UNKNOWN
from modelserver.probes.activations import Row
from modelserver.probes.material import UserAttribute
from modelserver.probes.read import Probe, ProbeSettings, probabilities

FOLDS = 4
MOST_LAYERS = 8
CLASS_C, EVIDENCE_C, LAYER_C = 50.0, 200.0, 30.0
"""Inverse L2 strengths, for features that are standardised and scaled to a mean squared length of 1."""
CLEAR, VAGUE = 0.9, 0.6
FEWEST_WORDS = 10
"""Role-played classes differ even in how they say hello, which must not count as evidence."""
BORROWED_WEIGHT = 0.2
WRITTEN_WEIGHT = 0.2
"""In calibration, which our many short examples would otherwise decide."""
JITTER = 1e-4


class Linear(NamedTuple):
    weights: Tensor  # [outputs, features]
    bias: Tensor

    def scores(self, features: Tensor) -> Tensor:
        return features @ self.weights.T + self.bias


def reading_layers(layers: int) -> list[int]:
    """Evenly spaced through the second half of the model. Together they beat the best single layer."""
    step = -(-(layers - layers // 2) // MOST_LAYERS)
    return sorted(range(layers - 1, layers // 2 - 1, -step))


class Design:
    """Features made ready for many fits.

    A fit's weights lie in the span of its rows. With more features than rows, a square root of the rows' inner
    products therefore gives the same fit from a far smaller matrix.
    """

    def __init__(self, features: Tensor) -> None:
        rows, width = features.shape
        self.features, self.mean = features, features.mean(dim=0)
        self._spread = features.std(dim=0).clamp_min(1e-6) * width**0.5
        self._standard = (features - self.mean).div_(self._spread)
        self._root = None
        if width > rows:
            products = (self._standard @ self._standard.T).double()
            self._root = torch.linalg.cholesky(products + JITTER * torch.eye(rows)).float()

    def fit(self, labels: Tensor, classes: int, c: float, weights: Tensor | None = None) -> Linear:
        """Logistic regression with L2, as a map from the raw features to a score for each class."""
        weights = torch.ones(len(labels)) if weights is None else weights
        used = weights > 0
        if len(labels[used].unique()) < classes:
            return Linear(torch.zeros(classes, len(self.mean)), torch.zeros(classes))
        rows = (self._standard if self._root is None else self._root)[used]
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LogisticRegression(alpha=1 / c, max_iter=200, class_weight="balanced")
            model.fit(rows.numpy(), labels[used].numpy(), weights[used].numpy())
        slopes, bias = torch.tensor(model.coef_).float(), torch.tensor(model.intercept_).float()
        if self._root is not None:
            slopes = torch.linalg.solve_triangular(self._root, slopes, upper=False, left=False) @ self._standard
        slopes = slopes / self._spread
        if classes == 2:
            slopes, bias = torch.cat([-slopes, slopes]) / 2, torch.cat([-bias, bias]) / 2
        return Linear(slopes, bias - slopes @ self.mean)


def fit_linear(features: Tensor, labels: Tensor, classes: int, c: float) -> Linear:
    return Design(features).fit(labels, classes, c)


def class_indices(attribute: UserAttribute, rows: Sequence[Row]) -> Tensor:
    """-1 stands for no evidence."""
    indices = {UNKNOWN: -1} | {name: index for index, name in enumerate(attribute.classes)}
    return torch.tensor([indices[row.label] for row in rows])


def fit_probe(attribute: UserAttribute, rows: Sequence[Row], layers: list[int]) -> tuple[Probe, Tensor]:
    """Return the probe, and each row's scores from a fit that left the row out."""
    design = Design(torch.stack([row.cued(layers).flatten() for row in rows]).float())
    labels, classes = class_indices(attribute, rows), len(attribute.classes)
    written = torch.tensor([row.written for row in rows])
    words = torch.tensor([len(" ".join(row.turns).split()) for row in rows])
    folds = _folds(rows)
    by_class, class_scores = _cross_fit(design, labels, classes, CLASS_C, (labels >= 0).float(), folds)
    has_evidence, trust = _evidence_labels(class_scores, labels, written, words)
    by_evidence, evidence_scores = _cross_fit(design, has_evidence, 2, EVIDENCE_C, trust, folds)
    scores = torch.cat([class_scores, evidence_scores.diff(dim=1)], dim=1)

    exact = torch.cat([by_class.weights, by_evidence.weights.diff(dim=0)])
    weights = exact.bfloat16()
    # Activations have a large constant part, so the bias takes up what rounding the weights does to it.
    bias = torch.cat([by_class.bias, by_evidence.bias.diff()]) + (exact - weights.float()) @ design.mean
    calibration = _calibrate(scores, labels, torch.where(written, WRITTEN_WEIGHT, (labels >= 0).float()))
    settings = ProbeSettings(cues=attribute.cues, classes=list(attribute.classes), calibration=calibration)
    return Probe(settings, weights.view(classes + 1, len(attribute.cues), len(layers), -1), bias), scores


def _folds(rows: Sequence[Row]) -> Tensor:
    folds = torch.zeros(len(rows), dtype=torch.long)
    for fold, (_, left_out) in enumerate(GroupKFold(FOLDS).split(folds, groups=[row.group for row in rows])):
        folds[left_out] = fold
    return folds


def _cross_fit(
    design: Design, labels: Tensor, classes: int, c: float, weights: Tensor, folds: Tensor
) -> tuple[Linear, Tensor]:
    """Fit without each fold in turn. The fits' mean is the probe, so its scale is that of the left-out scores."""
    fits, scores = [], torch.zeros(len(labels), classes)
    for fold in range(FOLDS):
        fits.append(design.fit(labels, classes, c, weights * (folds != fold)))
        scores[folds == fold] = fits[-1].scores(design.features[folds == fold])
    return Linear(*(torch.stack(parts).mean(dim=0) for parts in zip(*fits, strict=True))), scores


def _evidence_labels(class_scores: Tensor, labels: Tensor, written: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
    """Say which rows hold evidence, and how far to trust that.

    Our own material states it. A labelled conversation may be no more than a greeting so far, and one that is
    labelled for another attribute may still name this one, so those are judged by how clearly their class reads.
    """
    chances = class_scores.softmax(dim=1)
    right = chances.gather(1, labels.clamp_min(0)[:, None])[:, 0]
    labelled = labels >= 0
    clear = labelled & (right >= CLEAR) & (words >= FEWEST_WORDS)
    vague = torch.where(labelled, right < VAGUE, chances.amax(dim=1) < CLEAR)
    trust = torch.where(written, 1.0, BORROWED_WEIGHT * (clear | vague))
    return torch.where(written, labelled, clear).long(), trust


def _calibrate(scores: Tensor, labels: Tensor, weights: Tensor) -> tuple[float, float, float]:
    """Minimise log loss, where the right answer to no evidence is the same probability for every class."""
    classes = scores.shape[1] - 1
    known = torch.nn.functional.one_hot(labels.clamp_min(0), classes).double()
    targets = torch.where(labels[:, None] >= 0, known, 1 / classes)

    def loss(calibration: np.ndarray) -> float:
        chances = probabilities(scores.double(), torch.tensor(calibration))
        return float(-((targets * chances.clamp_min(1e-12).log()).sum(dim=1) * weights).sum() / weights.sum())

    sharpest, slope, offset = minimize(loss, [1, 1, 0], bounds=[(0.01, 5), (0.01, 5), (-5, 5)]).x.round(3).tolist()
    return sharpest, slope, offset
