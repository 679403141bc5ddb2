"""Repeated-measures and mixed ANOVA. The Greenhouse-Geisser correction always applies, whatever Mauchly's test says."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pingouin

from analysis.stats import assumptions
from analysis.stats.linear import f_finding
from analysis.stats.result import Check, Finding
from analysis.stats.t_tests import summaries
from participants.protocol.plan_tests import MixedAnova, RepeatedMeasures


def _long(values: np.ndarray) -> pd.DataFrame:
    n, count = values.shape
    return pd.DataFrame({"y": values.ravel(), "person": np.repeat(range(n), count), "level": np.tile(range(count), n)})


def _within_checks(residuals: np.ndarray, values: np.ndarray, row: pd.Series) -> tuple[Check, ...]:
    """Mauchly's test has a meaning only for three or more columns whose differences vary independently."""
    checks = assumptions.normality("residuals", residuals.ravel())
    if values.shape[1] < 3 or np.linalg.matrix_rank(residuals, rtol=1e-8) < values.shape[1] - 1:
        return checks
    return checks + assumptions.tested("Sphericity", "Mauchly", row["W_spher"], row["p_spher"])


def _within_residuals(centred: np.ndarray, values: np.ndarray) -> np.ndarray:
    residuals = centred - centred.mean(axis=1, keepdims=True)
    assumptions.require_variation(residuals, "the change between the columns", values)
    return residuals


def _method(name: str, values: np.ndarray) -> str:
    return name if values.shape[1] == 2 else f"{name}, Greenhouse-Geisser corrected"


def repeated_anova(test: RepeatedMeasures, data: pd.DataFrame) -> list[Finding]:
    assumptions.require_participants(data, 3)
    values = data.to_numpy()
    residuals = _within_residuals(values - values.mean(axis=0), values)
    row = pingouin.rm_anova(_long(values), dv="y", within="level", subject="person", correction=True).iloc[0]
    method, dfs = _method("Repeated-measures ANOVA", values), (row["ddof1"] * row["eps"], row["ddof2"] * row["eps"])
    finding = f_finding(method, len(data), "partial_eta_squared", row["F"], *dfs)
    return [replace(finding, descriptives=summaries(data), checks=_within_checks(residuals, values, row))]


def mixed_anova(test: MixedAnova, data: pd.DataFrame) -> list[Finding]:
    columns = list(test.columns)
    cells = {
        f"{level} / {column}": values
        for column in columns
        for level, values in assumptions.split(data, column, test.by).items()
    }
    values = data[columns].to_numpy()
    centred = values - data.groupby(test.by, observed=True)[columns].transform("mean").to_numpy()
    residuals = _within_residuals(centred, values)
    assumptions.require_variation(centred.mean(axis=1), "within each group, the mean of the columns", values)
    long = _long(values).assign(group=np.repeat(data[test.by].cat.codes.to_numpy(), len(columns)))
    table = pingouin.mixed_anova(long, dv="y", within="level", between="group", subject="person", correction=True)
    means = assumptions.split(pd.DataFrame({"y": values.mean(axis=1), "group": data[test.by]}), "y", "group")
    checks = _within_checks(residuals, values, table.iloc[1]) + assumptions.equal_variances(means.values())
    findings = []
    for place, term in enumerate((test.by, test.within, f"{test.by} × {test.within}")):
        row = table.iloc[place]
        method, epsilon = (_method("Mixed ANOVA", values), row["eps"]) if place else ("Mixed ANOVA", 1)
        finding = f_finding(
            method, len(data), "partial_eta_squared", row["F"], row["DF1"] * epsilon, row["DF2"] * epsilon
        )
        findings.append(replace(finding, term=term, descriptives=summaries(cells), checks=checks))
    return findings
