"""Tests on a linear model of one outcome: ANOVA, ANCOVA, contrasts, Tukey's pairs and regression."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.linear_model import OLS, RegressionResults

from analysis.stats import assumptions, effects
from analysis.stats.result import ALPHA, Check, Estimate, Finding, NotTestable
from analysis.stats.t_tests import summaries
from participants.protocol.plan_tests import Anova, Contrast, Regression, Tukey

MAX_CELLS = 200
MAX_TUKEY_GROUPS = 12
HIGH_VARIANCE_INFLATION = 5


def _standardised(data: pd.DataFrame, columns: Sequence[str]) -> np.ndarray:
    """Keeps the fit well conditioned when one predictor is in milliseconds and another is a share."""
    for column in columns:
        assumptions.require_variation(data[column], column)
    values = data[list(columns)].to_numpy(dtype=float)
    return (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)


def _indicators(column: pd.Series) -> np.ndarray:
    return np.eye(len(column.cat.categories))[column.cat.codes]


def _products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first[:, :, None] * second[:, None, :]).reshape(len(first), -1)


def _fit(data: pd.DataFrame, outcome: str, design: np.ndarray) -> RegressionResults:
    assumptions.require_participants(data, design.shape[1] + 1)
    assumptions.require_variation(data[outcome], outcome)
    if np.linalg.matrix_rank(design, rtol=1e-8) < design.shape[1]:
        raise NotTestable("one predictor follows exactly from the others")
    model = OLS(data[outcome].to_numpy(), design).fit()
    if assumptions.is_constant(model.resid, data[outcome]):
        raise NotTestable(f"{outcome} has no variation left once the groups and predictors are accounted for")
    return model


def _cells(data: pd.DataFrame, outcome: str, factors: Sequence[str]) -> dict[str, np.ndarray]:
    if math.prod(len(data[factor].cat.categories) for factor in factors) > MAX_CELLS:
        raise NotTestable(f"the design has more than {MAX_CELLS} cells")
    for factor in factors:
        assumptions.split(data, outcome, factor)
    cells = list(itertools.product(*(data[factor].cat.categories for factor in factors)))
    codes = np.ravel_multi_index(
        [data[factor].cat.codes for factor in factors], [len(data[factor].cat.categories) for factor in factors]
    )
    crossed = pd.Categorical.from_codes(codes, [" / ".join(cell) for cell in cells])
    return assumptions.split(pd.DataFrame({"y": data[outcome], "the cell": crossed}), "y", "the cell")


def _checks(model: RegressionResults, groups: dict[str, np.ndarray]) -> tuple[Check, ...]:
    return assumptions.normality("residuals", model.resid) + assumptions.equal_variances(groups.values())


def _parallel_slopes(model: RegressionResults, factors: np.ndarray, covariates: np.ndarray) -> tuple[Check, ...]:
    if not covariates.size:
        return ()
    sloped = OLS(model.model.endog, np.hstack([model.model.exog, _products(factors, covariates)])).fit()
    return assumptions.tested("Parallel slopes", "F-test of the interactions", *sloped.compare_f_test(model)[:2])


def f_finding(method: str, n: int, effect_name: str, f: float, df1: float, df2: float) -> Finding:
    f = max(float(f), 0)
    effect = effects.variance_explained(effect_name, f, df1, df2)
    return Finding(method=method, n=n, symbol="F", statistic=f, df=(df1, df2), p=stats.f.sf(f, df1, df2), effect=effect)


def anova(test: Anova, data: pd.DataFrame) -> list[Finding]:
    cells = _cells(data, test.outcome, test.by)
    if not test.equal_variance:
        return [_welch_anova(test, cells)]
    # With codes that sum to zero, the F-test of a term's coefficients is its type III test.
    coded = {factor: (columns := _indicators(data[factor]))[:, 1:] - columns[:, :1] for factor in test.by}
    terms = {}
    for size in range(1, len(test.by) + 1):
        for factors in itertools.combinations(test.by, size):
            block = np.ones((len(data), 1))
            for factor in factors:
                block = _products(block, coded[factor])
            terms[" × ".join(factors)] = block
    between, covariates = np.hstack(list(terms.values())), _standardised(data, test.covariates)
    model = _fit(data, test.outcome, np.hstack([between, covariates, np.ones((len(data), 1))]))
    checks = _checks(model, cells) + _parallel_slopes(model, between, covariates)
    method = "ANCOVA" if test.covariates else "Factorial ANOVA" if len(test.by) > 1 else "One-way ANOVA"
    effect_name = "partial_eta_squared" if test.covariates or len(test.by) > 1 else "eta_squared"
    findings, start = [], 0
    for term, block in terms.items():
        df = block.shape[1]
        f = model.f_test(np.eye(len(model.params))[start : start + df]).fvalue
        finding = f_finding(method, len(data), effect_name, f, df, model.df_resid)
        findings.append(
            replace(finding, term=term if len(terms) > 1 else "", descriptives=summaries(cells), checks=checks)
        )
        start += df
    return findings


def _welch_anova(test: Anova, groups: dict[str, np.ndarray]) -> Finding:
    for level, values in groups.items():
        assumptions.require_variation(values, f'{test.outcome} in "{level}"')
    sizes = np.array([len(values) for values in groups.values()])
    weights = sizes / [values.var(ddof=1) for values in groups.values()]
    df2 = (len(groups) ** 2 - 1) / (3 * ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum())
    f = stats.f_oneway(*groups.values(), equal_var=False).statistic
    residuals = np.concatenate([values - values.mean() for values in groups.values()])
    finding = f_finding("Welch’s ANOVA", len(residuals), "eta_squared", f, len(groups) - 1, df2)
    return replace(finding, descriptives=summaries(groups), checks=assumptions.normality("residuals", residuals))


class _GroupMeans:
    """Each group's mean, at the covariates' means, with the error term that all groups share."""

    def __init__(self, test: Contrast | Tukey, data: pd.DataFrame) -> None:
        self.groups = assumptions.split(data, test.outcome, test.by)
        indicators, covariates = _indicators(data[test.by]), _standardised(data, test.covariates)
        self.model = _fit(data, test.outcome, np.hstack([indicators, covariates]))
        self.checks = _checks(self.model, self.groups) + _parallel_slopes(self.model, indicators[:, 1:], covariates)
        self.difference = "adjusted mean difference" if test.covariates else "mean difference"

    def compare(self, method: str, weights: dict[str, float]) -> tuple[Finding, float]:
        """The contrast and its standard error, scaled to be one weighted mean minus another."""
        row = np.zeros(len(self.model.params))
        row[: len(self.groups)] = [weights.get(level, 0) for level in self.groups]
        row /= row[row > 0].sum()
        value, error = row @ self.model.params, math.sqrt(row @ self.model.cov_params() @ row)
        t, df = value / error, self.model.df_resid
        sides = [[level for level in self.groups if sign * weights.get(level, 0) > 0] for sign in (1, -1)]
        finding = Finding(
            method=method,
            n=int(self.model.nobs),
            symbol="t",
            statistic=t,
            df=(df,),
            p=2 * stats.t.sf(abs(t), df),
            effect=effects.standardised_difference("d", t, df, error / math.sqrt(self.model.scale)),
            estimate=effects.t_interval(self.difference, value, error, df),
            direction=" − ".join(side[0] if len(side) == 1 else f"({', '.join(side)})" for side in sides),
            descriptives=summaries(self.groups),
            checks=self.checks,
        )
        return finding, error


def contrast(test: Contrast, data: pd.DataFrame) -> list[Finding]:
    return [_GroupMeans(test, data).compare("Contrast", dict(test.weights))[0]]


def tukey(test: Tukey, data: pd.DataFrame) -> list[Finding]:
    means = _GroupMeans(test, data)
    count, df = len(means.groups), means.model.df_resid
    if count > MAX_TUKEY_GROUPS:
        raise NotTestable(f"{test.by} has {count} groups, and Tukey's test takes at most {MAX_TUKEY_GROUPS}")
    critical = stats.studentized_range.ppf(1 - ALPHA, count, df) / math.sqrt(2)
    findings = []
    for first, second in itertools.combinations(means.groups, 2):
        pair, error = means.compare("Tukey’s HSD", {first: 1, second: -1})
        assert pair.statistic is not None and pair.p is not None
        value = pair.statistic * error
        # The integral is noise below about 1e-12, where the plain and Bonferroni's p still bound the true one.
        p = stats.studentized_range.sf(abs(pair.statistic) * math.sqrt(2), count, df)
        p = min(max(p, pair.p), pair.p * math.comb(count, 2), 1)
        estimate = Estimate(means.difference, value, (value - critical * error, value + critical * error))
        descriptives = tuple(group for group in pair.descriptives if group.name in (first, second))
        findings.append(replace(pair, term=pair.direction, p=p, estimate=estimate, descriptives=descriptives))
    return findings


def regression(test: Regression, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 3)
    units = {column: data[column].std() for column in test.predictors}
    blocks = [np.ones((len(data), 1)), _standardised(data, test.predictors)]
    for factor in test.factors:
        assumptions.require_variation(data[factor].cat.codes, factor)
        reference, *levels = data[factor].cat.categories
        units |= {f"{factor} ({level} − {reference})": 1 for level in levels}
        blocks.append(_indicators(data[factor])[:, 1:])
    design = np.hstack(blocks)
    model = _fit(data, test.outcome, design)
    checks = assumptions.normality("residuals", model.resid)
    if len(units) > 1:
        inflation = float(np.linalg.inv(np.corrcoef(design[:, 1:].T)).diagonal().max())
        checks += (Check("Distinct predictors", "Largest VIF", inflation, None, inflation > HIGH_VARIANCE_INFLATION),)
    whole = f_finding("Linear regression", len(data), "r_squared", model.fvalue, len(units), model.df_resid)
    whole = replace(whole, term="model", descriptives=summaries(data[[test.outcome, *test.predictors]]), checks=checks)
    findings, df = [whole], model.df_resid
    for place, (term, unit) in enumerate(units.items(), 1):
        t = model.tvalues[place]
        effect = effects.correlation("partial_r", t / math.sqrt(t * t + df), effects.fisher_error(df + 2))
        slope = effects.t_interval("b", model.params[place] / unit, model.bse[place] / unit, df)
        findings.append(
            replace(
                whole,
                term=term,
                symbol="t",
                statistic=t,
                df=(df,),
                p=model.pvalues[place],
                effect=effect,
                estimate=slope,
            )
        )
    return findings
