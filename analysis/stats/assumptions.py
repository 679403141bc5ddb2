"""What data must be like for a test to be run at all, and the checks that are only reported."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from analysis.stats.result import ALPHA, Check, NotTestable

NOISE = 1e-10
"""Differences this small, relative to the data, come from floating point: 0.3 - 0.2 is not quite 0.2 - 0.1."""
LARGEST_STEP = 1e-4
"""Times in milliseconds since 1970 have thirteen digits, and all of them count."""
SHAPIRO_SIZES = range(3, 5001)


def is_constant(values: ArrayLike, source: ArrayLike | None = None) -> bool:
    """`source` holds the numbers that the values were computed from, which set the size of rounding noise."""
    array = np.asarray(values, dtype=float)
    return bool(np.ptp(array) <= NOISE * np.abs(np.asarray(array if source is None else source, dtype=float)).max())


def without_noise(values: ArrayLike, source: ArrayLike) -> np.ndarray:
    """The values in whole steps of a size far below the data's precision, so that ties are ties.

    The step follows the usual size of the data, or one wild value would make ties of all the others.
    """
    sizes = np.abs(np.asarray(source, dtype=float))
    usual = np.quantile(sizes[sizes > 0], 0.75, method="lower") if sizes.any() else 1
    step = min(NOISE * 10 ** np.ceil(np.log10(usual)), LARGEST_STEP)
    return np.round(np.asarray(values, dtype=float) / step)


def require_participants(data: pd.DataFrame, least: int) -> None:
    if len(data) < least:
        have = "1 participant has" if len(data) == 1 else f"{len(data)} participants have"
        raise NotTestable(f"{have} every value, and the test needs at least {least}")


def require_variation(values: ArrayLike, what: str, source: ArrayLike | None = None) -> None:
    if is_constant(values, source):
        raise NotTestable(f"{what} is the same for every participant")


def split(data: pd.DataFrame, outcome: str, by: str) -> dict[str, np.ndarray]:
    """The outcome in each group, in order. There are at least two groups, of at least two participants each."""
    groups = {level: data[outcome][data[by] == level].to_numpy() for level in data[by].cat.categories}
    if len(groups) < 2:
        raise NotTestable(f"the test needs two groups, and {by} has {len(groups)} with values")
    for level, values in groups.items():
        if len(values) < 2:
            count = "only 1 participant" if len(values) else "no participant"
            raise NotTestable(f'{by} "{level}" has {count} with every value, and each group needs at least 2')
    return groups


def split_in_two(data: pd.DataFrame, outcome: str, by: str) -> dict[str, np.ndarray]:
    if (count := len(data[by].cat.categories)) > 2:
        raise NotTestable(f"{by} has {count} groups; name the two to compare under levels")
    return split(data, outcome, by)


def tested(assumption: str, method: str, statistic: float, p: float) -> tuple[Check, ...]:
    """The check, or none if it has no value for these data."""
    if not np.isfinite([statistic, p]).all():
        return ()
    return (Check(assumption, method, float(statistic), float(p), bool(p < ALPHA)),)


def normality(what: str, values: ArrayLike) -> tuple[Check, ...]:
    if np.size(values) not in SHAPIRO_SIZES or is_constant(values):
        return ()
    return tested(f"Normality of {what}", "Shapiro-Wilk", *stats.shapiro(values))


def equal_variances(groups: Iterable[np.ndarray]) -> tuple[Check, ...]:
    samples = list(groups)
    if all(is_constant(np.abs(values - np.median(values)), values) for values in samples):
        return ()
    return tested("Equal variances", "Brown-Forsythe", *stats.levene(*samples, center="median"))
