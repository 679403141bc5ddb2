"""Independent, paired and one-sample t-tests, and plain descriptives."""

import math

import numpy as np
import pandas as pd
from scipy import stats

from analysis.stats import assumptions, effects
from analysis.stats.result import Finding, NotTestable, Summary
from participants.protocol.plan_tests import Describe, Directional, OneSample, Pairs, TwoGroups


def alternative(test: Directional) -> str:
    return test.alternative.replace("_", "-")


def differences(test: Pairs | OneSample, data: pd.DataFrame) -> tuple[np.ndarray, str]:
    """Each participant's difference, and what was subtracted from what."""
    assumptions.require_participants(data, 2)
    if isinstance(test, Pairs):
        return (data[test.first] - data[test.second]).to_numpy(), f"{test.first} − {test.second}"
    return (
        data[test.outcome] - test.against
    ).to_numpy(), f"{test.outcome} {'+' if test.against < 0 else '−'} {abs(test.against):g}"


def summaries(samples: pd.DataFrame | dict[str, np.ndarray]) -> tuple[Summary, ...]:
    return tuple(Summary.of(str(name), values) for name, values in samples.items())


def independent_t(test: TwoGroups, data: pd.DataFrame) -> list[Finding]:
    groups = assumptions.split_in_two(data, test.outcome, test.by)
    first, second = groups.values()
    if assumptions.is_constant(first) and assumptions.is_constant(second):
        raise NotTestable(f"{test.outcome} does not vary within either group")
    student = stats.ttest_ind(first, second, alternative=alternative(test))
    chosen = student
    if not test.equal_variance:
        chosen = stats.ttest_ind(first, second, equal_var=False, alternative=alternative(test))
    shares = [values.var(ddof=1) / len(values) for values in (first, second)]
    scale = math.sqrt(1 / len(first) + 1 / len(second))
    residuals = np.concatenate([first - first.mean(), second - second.mean()])
    error = residuals.std(ddof=2) * scale if test.equal_variance else math.sqrt(sum(shares))
    finding = Finding(
        method="Student’s t-test" if test.equal_variance else "Welch’s t-test",
        n=len(data),
        symbol="t",
        statistic=chosen.statistic,
        df=(chosen.df,),
        p=chosen.pvalue,
        effect=effects.standardised_difference("d", student.statistic, student.df, scale),
        estimate=effects.t_interval("mean difference", first.mean() - second.mean(), error, chosen.df),
        direction=" − ".join(groups),
        descriptives=summaries(groups),
        checks=assumptions.normality("residuals", residuals)
        + (assumptions.equal_variances(groups.values()) if test.equal_variance else ()),
    )
    return [finding]


def t_of_differences(test: Pairs | OneSample, data: pd.DataFrame) -> list[Finding]:
    paired = isinstance(test, Pairs)
    values, direction = differences(test, data)
    assumptions.require_variation(values, direction, data)
    outcome = stats.ttest_1samp(values, 0, alternative=alternative(test))
    scale = 1 / math.sqrt(len(values))
    finding = Finding(
        method="Paired t-test" if paired else "One-sample t-test",
        n=len(values),
        symbol="t",
        statistic=outcome.statistic,
        df=(outcome.df,),
        p=outcome.pvalue,
        effect=effects.standardised_difference("d_z" if paired else "d", outcome.statistic, outcome.df, scale),
        estimate=effects.t_interval("mean difference", values.mean(), values.std(ddof=1) * scale, outcome.df),
        direction=direction,
        descriptives=summaries(data),
        checks=assumptions.normality("differences" if paired else "values", values),
    )
    return [finding]


def describe(test: Describe, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 1)
    groups = dict(list(data.groupby(test.by, observed=True)[test.outcome])) if test.by else data
    return [Finding(method="Descriptive statistics", n=len(data), descriptives=summaries(groups))]
