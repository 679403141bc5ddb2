"""95% intervals for a pack's figures."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.2f} [{self.low:.2f}, {self.high:.2f}]"


def _rounded(*values: float) -> Estimate:
    return Estimate(*(round(float(value), 4) for value in values))


def bootstrap(statistic: Callable[..., float], *columns: ArrayLike, seed: int = 0) -> Estimate:
    """Percentile interval of `statistic(*columns)`, resampling whole rows."""
    arrays = [np.asarray(column) for column in columns]
    draws = np.random.default_rng(seed).integers(len(arrays[0]), size=(RESAMPLES, len(arrays[0])))
    resampled = [statistic(*(array[rows] for array in arrays)) for rows in draws]
    return _rounded(statistic(*arrays), *np.percentile(resampled, [2.5, 97.5]))


def proportion(outcomes: ArrayLike) -> Estimate:
    """Wilson's interval, which unlike the bootstrap keeps its width when every outcome is the same."""
    hits = np.asarray(outcomes, dtype=bool)
    if not hits.size:
        return Estimate(0.0, 0.0, 1.0)
    return _rounded(hits.mean(), *stats.binomtest(int(hits.sum()), hits.size).proportion_ci(method="wilson"))


def correlation(first: ArrayLike, second: ArrayLike) -> float:
    """Pearson's r, and 0 where either side is constant."""
    x, y = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(x) < 2 or not np.ptp(x) or not np.ptp(y):
        return 0.0
    x, y = x - x.mean(), y - y.mean()
    return float(x @ y / np.sqrt((x @ x) * (y @ y)))


def r_squared(first: ArrayLike, second: ArrayLike) -> float:
    """The share of variance that a rising line explains: a score that runs backwards earns nothing."""
    return max(correlation(first, second), 0.0) ** 2
