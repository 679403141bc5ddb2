"""Tests on ranks. Where p is exact and where it is approximate follows R 4.2."""

import math

import numpy as np
import pandas as pd
from scipy import stats

from analysis.stats import assumptions, effects
from analysis.stats.result import Finding, NotTestable
from analysis.stats.t_tests import alternative, differences, summaries
from participants.protocol.plan_tests import KruskalWallis, OneSample, Pairs, RepeatedMeasures, TwoGroups

EXACT_BELOW = 50


def _has_ties(values: np.ndarray) -> bool:
    return len(np.unique(values)) < len(values)


def _method(name: str, exact: bool) -> str:
    return f"{name}, {'exact' if exact else 'normal approximation'}"


def _comparable(groups: dict[str, np.ndarray], outcome: str) -> list[np.ndarray]:
    pooled = np.concatenate(list(groups.values()))
    assumptions.require_variation(pooled, outcome)
    return [assumptions.without_noise(values, pooled) for values in groups.values()]


def signed_rank(test: Pairs | OneSample, data: pd.DataFrame) -> list[Finding]:
    raw, direction = differences(test, data)
    values = assumptions.without_noise(raw, data)
    changed = values[values != 0]
    n = len(changed)
    if not n:
        raise NotTestable(f"{direction} is zero for every participant")
    exact = n == len(values) and n < EXACT_BELOW and not _has_ties(np.abs(changed))
    outcome = stats.wilcoxon(
        changed, correction=True, method="exact" if exact else "asymptotic", alternative=alternative(test)
    )
    positive, total = stats.rankdata(np.abs(changed))[changed > 0].sum(), n * (n + 1) / 2
    error = math.sqrt(n * (n + 1) * (2 * n + 1) / 6) / total
    finding = Finding(
        method=_method("Wilcoxon signed-rank test", exact),
        n=len(values),
        symbol="V",
        statistic=positive,
        p=outcome.pvalue,
        effect=effects.correlation("r_rb", 2 * positive / total - 1, error),
        direction=direction,
        descriptives=summaries(data),
        counts={
            "differences": {
                "positive": int((changed > 0).sum()),
                "negative": int((changed < 0).sum()),
                "zero": len(values) - n,
            }
        },
    )
    return [finding]


def mann_whitney(test: TwoGroups, data: pd.DataFrame) -> list[Finding]:
    groups = assumptions.split_in_two(data, test.outcome, test.by)
    first, second = _comparable(groups, test.outcome)
    exact = max(len(first), len(second)) < EXACT_BELOW and not _has_ties(np.concatenate([first, second]))
    outcome = stats.mannwhitneyu(
        first, second, method="exact" if exact else "asymptotic", alternative=alternative(test)
    )
    pairs = len(first) * len(second)
    finding = Finding(
        method=_method("Mann-Whitney test", exact),
        n=len(data),
        symbol="U",
        statistic=outcome.statistic,
        p=outcome.pvalue,
        effect=effects.correlation("r_rb", 2 * outcome.statistic / pairs - 1, math.sqrt((len(data) + 1) / (3 * pairs))),
        direction=" − ".join(groups),
        descriptives=summaries(groups),
    )
    return [finding]


def kruskal_wallis(test: KruskalWallis, data: pd.DataFrame) -> list[Finding]:
    groups = assumptions.split(data, test.outcome, test.by)
    outcome = stats.kruskal(*_comparable(groups, test.outcome))
    statistic, df = max(outcome.statistic, 0), len(groups) - 1
    finding = Finding(
        method="Kruskal-Wallis test",
        n=len(data),
        symbol="H",
        statistic=statistic,
        df=(df,),
        p=stats.chi2.sf(statistic, df),
        effect=effects.share_of_chi_square("epsilon_squared", statistic, df, len(data) - 1),
        descriptives=summaries(groups),
    )
    return [finding]


def friedman(test: RepeatedMeasures, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 2)
    n, df = len(data), len(test.columns) - 1
    # SciPy's test refuses two columns, so the statistic is computed from the ranks, which corrects for ties as well.
    ranks = stats.rankdata(assumptions.without_noise(data, data), axis=1) - (df + 2) / 2
    if not ranks.any():
        raise NotTestable("no participant's values differ between the columns")
    statistic = df * (ranks.sum(axis=0) ** 2).sum() / (ranks**2).sum()
    finding = Finding(
        method="Friedman test",
        n=n,
        symbol="chi_square",
        statistic=statistic,
        df=(df,),
        p=stats.chi2.sf(statistic, df),
        effect=effects.share_of_chi_square("kendalls_w", statistic, df, n * df),
        descriptives=summaries(data),
    )
    return [finding]
