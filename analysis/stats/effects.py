"""Effect sizes and their 95% intervals, most of them found by inverting a noncentral distribution."""

import math
from collections.abc import Callable

import numpy as np
from scipy import optimize, special

from analysis.stats.result import ALPHA, Estimate, Interval

UPPER = 1 - ALPHA / 2
HUGE = 1e7
"""SciPy's series take time in proportion to |t|, or the root of F, which rounding in a file can make billions."""
NORMAL_POINTS, NORMAL_WEIGHTS = special.roots_hermitenorm(64)


def _ratio_below(limit: float, numerators: np.ndarray, df: float) -> float:
    """The chance that a numerator, given at the normal points, over an independent mean square is below `limit`."""
    return float(np.average(special.chdtrc(df, df * numerators.clip(0) / limit), weights=NORMAL_WEIGHTS))


def _noncentral_t(t: float, df: float, noncentrality: float) -> float:
    if t * t < HUGE:
        return special.nctdtr(df, noncentrality, t)
    if t < 0:
        return 1 - _noncentral_t(-t, df, -noncentrality)
    return _ratio_below(t * t, (noncentrality + NORMAL_POINTS).clip(0) ** 2, df)


def _noncentral_f(f: float, df1: float, df2: float, noncentrality: float) -> float:
    if f * df1 < HUGE:
        return special.ncfdtr(df1, df2, noncentrality, f)
    return _ratio_below(f * df1, (math.sqrt(noncentrality) + NORMAL_POINTS) ** 2 + df1 - 1, df2)


def _noncentralities(cdf: Callable[[float], float], centre: float, step: float, floor: float = -math.inf) -> Interval:
    """The noncentralities that put the observed statistic at the 97.5th and at the 2.5th percentile."""

    def solve(target: float) -> float:
        def gap(value: float) -> float:
            probability = cdf(value)
            # SciPy gives NaN far out in a tail.
            return (float(value < centre) if math.isnan(probability) else probability) - target

        low, high = max(centre - step, floor), centre + step
        while gap(low) < 0:
            if low == floor:
                return floor
            low = max(2 * low - centre, floor)
        while gap(high) > 0:
            high = 2 * high - centre
        return optimize.brentq(gap, low, high, xtol=1e-11)

    return solve(UPPER), solve(1 - UPPER)


def standardised_difference(name: str, t: float, df: float, scale: float) -> Estimate:
    """Cohen's d or d_z, which is `t * scale`."""
    spread = math.sqrt(1 + t * t / (2 * df))
    low, high = _noncentralities(lambda value: _noncentral_t(t, df, value), t, 2.5 * spread)
    return Estimate(name, t * scale, (low * scale, high * scale))


def variance_explained(name: str, f: float, df1: float, df2: float) -> Estimate:
    """Eta squared, partial eta squared or R², with Steiger's interval."""
    centre = f * df1
    limits = _noncentralities(lambda value: _noncentral_f(f, df1, df2, value), centre, 1 + centre / 4, 0)
    low, high = (limit / (limit + df1 + df2 + 1) for limit in limits)
    return Estimate(name, centre / (centre + df2), (low, high))


def share_of_chi_square(name: str, chi_square: float, df: float, maximum: float, power: float = 1) -> Estimate:
    """An effect size that is a chi-square statistic over its largest possible value, or the root of that."""
    limits = _noncentralities(lambda value: special.chndtr(chi_square, df, value), chi_square, 1 + chi_square / 4, 0)
    low, high = (min(limit / maximum, 1) ** power for limit in limits)
    return Estimate(name, (chi_square / maximum) ** power, (low, high))


def correlation(name: str, r: float, standard_error: float | None) -> Estimate:
    """A correlation with its interval on Fisher's z, which a perfect correlation does not have."""
    if standard_error is None or abs(r) > 1 - 1e-12:
        return Estimate(name, r, None)
    margin = special.ndtri(UPPER) * standard_error
    return Estimate(name, r, (math.tanh(math.atanh(r) - margin), math.tanh(math.atanh(r) + margin)))


def fisher_error(n: float, variance: float = 1) -> float | None:
    return math.sqrt(variance / (n - 3)) if n > 3 else None


def t_interval(name: str, value: float, standard_error: float, df: float) -> Estimate:
    margin = float(special.stdtrit(df, UPPER)) * standard_error
    return Estimate(name, value, (value - margin, value + margin))
