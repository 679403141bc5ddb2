"""How two columns go together: correlation for numbers, chi-square for categories."""

import math

import numpy as np
import pandas as pd
from scipy import stats

from analysis.stats import assumptions, effects
from analysis.stats.result import Check, Finding, NotTestable
from analysis.stats.t_tests import alternative, summaries
from participants.protocol.plan_tests import ChiSquare, Correlation

LEAST_EXPECTED_COUNT = 5
SPEARMAN_VARIANCE = 1.06
"""Fieller, Hartley and Pearson's factor for the variance of Fisher's z of a rank correlation."""


def correlation(test: Correlation, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 3)
    for column in data:
        assumptions.require_variation(data[column], column)
    pearson = test.method == "pearson"
    columns = [data[c] if pearson else stats.rankdata(assumptions.without_noise(data[c], data[c])) for c in data]
    r, p = stats.pearsonr(*columns, alternative=alternative(test))
    if abs(r) > 1 - 1e-12:
        raise NotTestable(f"the correlation is exactly {round(r)}, for which there is no p-value")
    symbol = "r" if pearson else "r_s"
    finding = Finding(
        method="Pearson’s correlation" if pearson else "Spearman’s correlation",
        n=len(data),
        symbol=symbol,
        statistic=r,
        df=(len(data) - 2,),
        p=p,
        effect=effects.correlation(symbol, r, effects.fisher_error(len(data), 1 if pearson else SPEARMAN_VARIANCE)),
        descriptives=summaries(data),
        checks=tuple(check for c in data for check in assumptions.normality(str(c), data[c])) if pearson else (),
    )
    return [finding]


def chi_square(test: ChiSquare, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 2)
    groups, answers = (list(data[column].cat.categories) for column in (test.by, test.outcome))
    counts = np.zeros((len(groups), len(answers)), dtype=int)
    np.add.at(counts, (data[test.by].cat.codes, data[test.outcome].cat.codes), 1)
    for column in test.by, test.outcome:
        assumptions.require_variation(data[column].cat.codes, column)
    if not counts.sum(axis=1).all():
        raise NotTestable(f'{test.by} "{groups[counts.sum(axis=1).argmin()]}" has no participant with every value')
    outcome, n = stats.chi2_contingency(counts, correction=False), len(data)
    if counts.shape == (2, 2):
        phi = math.copysign(math.sqrt(outcome.statistic / n), counts[0, 1] - outcome.expected_freq[0, 1])
        effect = effects.correlation("phi", phi, effects.fisher_error(n))
        direction = f'share of "{answers[1]}", {" − ".join(groups)}'
    else:
        maximum = n * (min(counts.shape) - 1)
        effect = effects.share_of_chi_square("cramers_v", outcome.statistic, outcome.dof, maximum, power=0.5)
        direction = ""
    least = float(outcome.expected_freq.min())
    finding = Finding(
        method="Chi-square test of independence",
        n=n,
        symbol="chi_square",
        statistic=outcome.statistic,
        df=(outcome.dof,),
        p=outcome.pvalue,
        effect=effect,
        direction=direction,
        counts={
            group: dict(zip(answers, row, strict=True)) for group, row in zip(groups, counts.tolist(), strict=True)
        },
        checks=(Check("Large enough cells", "Least expected count", least, None, least < LEAST_EXPECTED_COUNT),),
    )
    return [finding]
