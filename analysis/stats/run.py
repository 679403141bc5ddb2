"""Runs a plan on a table with a row for each participant."""

import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.result import Finding, NotTestable, Result
from analysis.stats.sample import Sample
from modelserver.tables import TableError
from participants.protocol.plan import Exclusion, Figure, Plan
from participants.protocol.plan_tests import Test

# A test's function takes its entry and its complete rows. Modules load when a plan needs them, to start quickly.
TESTS = {
    "independent_t": "t_tests.independent_t",
    "paired_t": "t_tests.t_of_differences",
    "one_sample_t": "t_tests.t_of_differences",
    "describe": "t_tests.describe",
    "wilcoxon": "ranks.signed_rank",
    "one_sample_wilcoxon": "ranks.signed_rank",
    "mann_whitney": "ranks.mann_whitney",
    "kruskal_wallis": "ranks.kruskal_wallis",
    "friedman": "ranks.friedman",
    "anova": "linear.anova",
    "ancova": "linear.anova",
    "contrast": "linear.contrast",
    "tukey": "linear.tukey",
    "regression": "linear.regression",
    "repeated_anova": "repeated.repeated_anova",
    "mixed_anova": "repeated.mixed_anova",
    "correlation": "association.correlation",
    "chi_square": "association.chi_square",
}
SURE_ID = re.compile(
    r"(participant|subject|subj|respondent|person|user|worker|prolific|pp)(p?id|code|number|no|nr)|participant|respondent"
)
LIKELY_ID = re.compile(r"subject|subj|person|p?id|ppt?")
NO_ID = re.compile(r"|\W*(unknown|anonymous|redacted|removed|none|missing|prolific_pid)\W*|\d[.,]\d+e\+\d+", re.I)
"""What stands where an id was not recorded, or was blanked out, or was rounded by a spreadsheet."""


class Step(NamedTuple):
    test: Test
    exclusions: tuple[Exclusion, ...]
    planned: bool


@dataclass(frozen=True)
class Analysis:
    plan: Plan
    steps: list[Step]
    figures: list[Figure]
    sample: Sample
    excluded: pd.Series
    """The reason for each excluded row of the table: that of the first of the plan's rules that it breaks."""
    results: list[Result]
    unexcluded: list[Result]
    """The same tests on everyone. Empty when no rule excludes anyone."""
    included: np.ndarray
    problems: list[str]
    """Exclusion rules that could not be applied."""

    @property
    def table(self) -> pd.DataFrame:
        return self.sample.table

    def to_json(self) -> dict[str, Any]:
        return {
            "tests": [result.to_json() for result in self.results],
            "tests_without_exclusions": [result.to_json() for result in self.unexcluded],
            "participants": len(self.table),
            "excluded": {reason: int(count) for reason, count in self.excluded.value_counts(sort=False).items()},
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each result, with the columns that the R script prints."""
        rows = []
        for sample, results in ("analysed", self.results), ("everyone", self.unexcluded):
            for result in results:
                df1, df2 = (*result.df, None, None)[:2]
                row = {"sample": sample, "name": result.name, "term": result.term, "planned": result.planned}
                row |= {"method": result.method, "n": result.n, "statistic": result.statistic, "df1": df1, "df2": df2}
                row |= {"p": result.p, "p_holm": result.p_holm}
                for key, estimate in ("effect", result.effect), ("estimate", result.estimate):
                    low, high = (estimate and estimate.interval) or (None, None)
                    row |= {f"{key}_name": estimate and estimate.name, key: estimate and estimate.value}
                    row |= {f"{key}_low": low, f"{key}_high": high}
                rows.append(row | {"reason": result.reason})
        return pd.DataFrame(rows)


def run_plan(table: pd.DataFrame, plan: Plan, later: Sequence[Plan] = ()) -> Analysis:
    """`plan` is the one frozen at launch. What the `later` plans add or change is run too, marked as exploratory.

    Thin data never raise: the result states a reason. A table that repeats participants raises `TableError`.
    """
    sample, steps = Sample(table), list(_steps(plan, later))
    _refuse_repeats(sample, plan, steps)
    reasons, problems = np.full(len(table), "", dtype=object), []
    for rule in plan.exclusions:
        try:
            reasons[sample.breaking(rule) & (reasons == "")] = rule.reason or rule.name
        except NotTestable as error:
            problems.append(f'The exclusion "{rule.name}" cannot be applied: {error}.')
    results = _corrected([result for step in steps for result in _run(sample, step, step.exclusions)])
    unexcluded = []
    if not all(_left_in(sample, rule) for rule in {rule for step in steps for rule in step.exclusions}):
        unexcluded = _corrected([result for step in steps for result in _run(sample, step, ())])
    figures = {figure.name: figure for source in (plan, *later) for figure in source.figures}
    included = reasons == ""
    excluded = pd.Series(reasons, index=table.index, dtype=object)[~included]
    return Analysis(plan, steps, list(figures.values()), sample, excluded, results, unexcluded, included, problems)


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1).tolist()


def _left_in(sample: Sample, rule: Exclusion) -> bool:
    try:
        return not sample.breaking(rule).any()
    except NotTestable:
        return False


def _steps(plan: Plan, later: Sequence[Plan]) -> Iterator[Step]:
    seen: set[tuple[str, frozenset[str]]] = set()
    names: set[str] = set()
    for place, source in enumerate((plan, *later)):
        rules = source.exclusions or plan.exclusions
        unworded = frozenset(rule.model_dump_json(exclude={"name", "reason"}) for rule in rules)
        keys = [(test.substance, unworded) for test in source.expanded_tests()]
        for key, test in zip(keys, source.expanded_tests(), strict=True):
            if key not in seen:
                name, count = test.name, 1
                while name in names:
                    count += 1
                    name = f"{test.name}_{count}"
                names.add(name)
                yield Step(test.model_copy(update={"name": name}), rules, planned=place == 0)
        seen.update(keys)


def _refuse_repeats(sample: Sample, plan: Plan, steps: list[Step]) -> None:
    for column in id_columns(sample.table.columns, plan):
        ids = sample.table[column].astype(object).map(lambda id: str(id).strip(), na_action="ignore")
        ids = ids.mask(ids.map(NO_ID.fullmatch, na_action="ignore").notna())
        # One value throughout is what is left of an id that was blanked out for sharing.
        if not ids.dropna().duplicated().any() or (ids.nunique() == 1 and not plan.participant):
            continue
        for test in (step.test for step in steps if step.test.where.keys() <= set(sample.table.columns)):
            used = ids[sample.matching(test.where)].dropna()
            if used.duplicated().any():
                repeated = used[used.duplicated()].iloc[0]
                first, second = used.index[used == repeated][:2]
                raise TableError(
                    f'{column} "{repeated}" is in rows {first} and {second}, so test "{test.name}" would count one '
                    "person twice. Give each participant one row, with a column for each repeated measure. If "
                    f"{column} is not the participant's id, name the column that is under `participant:` in the plan."
                )


def id_columns(columns: Collection[str], plan: Plan) -> list[str]:
    """The column that the plan names, or else those whose names show that they identify participants."""
    if plan.participant:
        return [column for column in columns if column == plan.participant]
    letters = {column: re.sub(r"[\W_]", "", column.lower()) for column in columns}
    sure, likely = ([column for column in columns if form.fullmatch(letters[column])] for form in (SURE_ID, LIKELY_ID))
    return sure or likely


def _run(sample: Sample, step: Step, exclusions: tuple[Exclusion, ...]) -> list[Result]:
    test, n, missing, reason = step.test, 0, 0, ""
    module, function = TESTS[test.test].split(".")
    compute = getattr(import_module(f"analysis.stats.{module}"), function)
    try:
        rows = np.ones(len(sample.table), dtype=bool)
        for rule in exclusions:
            rows &= ~sample.breaking(rule)
        data, missing = sample.select(test, rows)
        n = len(data)
        # The libraries warn of the degenerate data that the tests and the check below refuse.
        with warnings.catch_warnings(action="ignore"):
            findings = [_finished(finding, test) for finding in compute(test, data)]
    except NotTestable as error:
        findings, reason = [Finding(method=test.test, n=n)], str(error)
    return [
        Result(
            **vars(finding),
            name=test.name,
            test=test.test,
            label=test.label or test.name,
            note=test.note,
            where="; ".join(f"{column} = {' or '.join(values)}" for column, values in test.where.items()),
            planned=step.planned,
            alternative=getattr(test, "alternative", "two_sided"),
            missing=missing,
            reason=reason,
            family=getattr(test, "family", None),
        )
        for finding in findings
    ]


def _finished(finding: Finding, test: Test) -> Finding:
    if finding.p is None or finding.statistic is None:
        return finding
    if not np.isfinite([finding.statistic, finding.p, *finding.df]).all():
        raise NotTestable("the statistic is not defined for these data")
    side = getattr(test, "alternative", "two_sided")
    method = finding.method if side == "two_sided" else f"{finding.method}, one-sided"
    # A p-value too small for a float is still not zero.
    return replace(
        finding, method=method, statistic=float(finding.statistic), p=max(float(finding.p), sys.float_info.min)
    )


def _corrected(results: list[Result]) -> list[Result]:
    """Exploratory tests form families of their own, so that adding one never moves a planned p-value."""
    families: dict[tuple[str, bool], dict[int, float]] = defaultdict(dict)
    for place, result in enumerate(results):
        if result.family and result.p is not None:
            families[result.family, result.planned][place] = result.p
    for members in families.values():
        for place, p in zip(members, holm(list(members.values())), strict=True):
            results[place] = replace(results[place], p_holm=p, family_size=len(members))
    return results
