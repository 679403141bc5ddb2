import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.report.apa import sentence
from analysis.stats.run import TESTS, run_plan
from modelserver.tables import TableError
from tests.analysis.simulated import EVERYTHING, participants, plan, results

THIN = {
    "same": [0.3] * 6,
    "x": [1, 2, 3, 5, 8, 13],
    "shifted": [1.1, 2.1, 3.1, 5.1, 8.1, 13.1],
    "gaps": [2, None, 1, None, 4, 3],
    "arm": list("aaabbb"),
    "lonely": list("aaaaab"),
    "three": list("aabbcc"),
    "step": [1, 1, 1, 2, 2, 2],
}


@pytest.mark.parametrize(
    ("test", "reason"),
    [
        ("independent_t, outcome: same, by: arm", "same does not vary within either group"),
        ("independent_t, outcome: step, by: arm", "step does not vary within either group"),
        ("independent_t, outcome: x, by: lonely", 'lonely "b" has only 1 participant'),
        ("independent_t, outcome: x, by: arm, levels: [a, z]", 'arm "z" has no participant'),
        ("independent_t, outcome: x, by: three", "three has 3 groups; name the two"),
        ("paired_t, first: shifted, second: x", "shifted − x is the same for every participant"),
        ("paired_t, first: gaps, second: x, where: {three: a}", "1 participant has every value"),
        ("one_sample_wilcoxon, outcome: same, against: 0.3", "same − 0.3 is zero for every participant"),
        ("mann_whitney, outcome: same, by: arm", "same is the same for every participant"),
        ("anova, outcome: step, by: arm", "step has no variation left"),
        ("anova, outcome: x, by: [arm, three]", 'the cell "a / b" has only 1 participant'),
        ("ancova, outcome: x, by: arm, covariates: step", "one predictor follows exactly from the others"),
        ("repeated_anova, columns: [x, shifted]", "the change between the columns is the same"),
        ("correlation, first: x, second: shifted", "the correlation is exactly 1"),
        ("chi_square, outcome: same, by: arm", "same is the same for every participant"),
        ("describe, outcome: arm", "arm holds text"),
        ("describe, outcome: absent", "there is no column named absent"),
    ],
)
def test_what_cannot_be_tested_has_a_reason_and_no_numbers(test, reason):
    (result,) = results(THIN, f"test: {test}")
    assert result.reason.startswith(reason)
    assert (result.statistic, result.p, result.effect) == (None, None, None)


def test_pairs_with_gaps_are_dropped_whole():
    # t.test(c(1, 3, 8, 13), c(2, 1, 4, 3), paired = TRUE)
    (result,) = results(THIN, "test: paired_t, first: x, second: gaps")
    assert (result.n, result.missing, result.df, round(result.statistic, 4)) == (4, 2, (3,), 1.6144)
    assert [(group.n, group.mean) for group in result.descriptives] == [(4, 6.25), (4, 2.5)]


def test_p_is_never_zero():
    table = {"y": np.arange(3000) % 3 * 1000 + np.random.default_rng(0).normal(size=3000), "g": [0, 1, 2] * 1000}
    found = results(table, "test: anova, outcome: y, by: g", "test: tukey, outcome: y, by: g")
    assert all(0 < result.p < 1e-300 for result in found)
    assert all(result.effect.interval[0] < result.effect.value < result.effect.interval[1] for result in found)


def test_levels_match_whatever_their_type_case_or_spacing():
    table = {"y": [1, 2, 4, 6], "dose": [1.0, 1.0, 10.0, 10.0], "arm": ["Live", " live", "none ", "NONE"]}
    by_dose, by_arm = results(
        table,
        "test: independent_t, outcome: y, by: dose, levels: [10, 1]",
        "test: independent_t, outcome: y, by: arm, levels: [none, LIVE]",
    )
    assert by_dose.estimate.value == by_arm.estimate.value == 3.5
    assert (by_dose.direction, by_arm.direction) == ("10 − 1", "none − LIVE")


def test_nullable_and_categorical_columns():
    table = {
        "y": pd.array([1, 2, None, 4, 6, 9], dtype="Int64"),
        "yes": pd.array([True, False, None, True, True, True], dtype="boolean"),
        "arm": pd.Categorical(list("aaazzz"), ["z", "unused", "a"]),
    }
    compared, share = results(table, "test: independent_t, outcome: y, by: arm", "test: describe, outcome: yes")
    assert (compared.direction, compared.n, share.descriptives[0].mean) == ("z − a", 5, 0.8)


def test_results_come_with_and_without_exclusions():
    table = pd.DataFrame({"y": [1, 2, 3, 4, 50], "seconds": [70, None, 80, 10, 20], "bot": [0, 0, 0, 0, 1]})
    rules = "[{name: bot, column: bot, equals: true}, {name: fast, reason: Too fast, column: seconds, below: 60}]"
    analysis = run_plan(table, plan(f"exclusions: {rules}\ntests: [{{name: y, test: describe, outcome: y}}]"))
    assert analysis.excluded.to_dict() == {3: "Too fast", 4: "bot"}
    assert [found[0].descriptives[0].mean for found in (analysis.results, analysis.unexcluded)] == [2, 12]


def test_an_exclusion_that_cannot_be_applied_stops_the_tests():
    text = "exclusions: [{name: fast, column: seconds, below: 60}]\ntests: [{name: y, test: describe, outcome: x}]"
    analysis = run_plan(pd.DataFrame(THIN), plan(text))
    assert analysis.problems == ['The exclusion "fast" cannot be applied: there is no column named seconds.']
    assert (analysis.results[0].reason, analysis.unexcluded[0].n) == ("there is no column named seconds", 6)


def test_later_changes_are_exploratory_and_leave_planned_results_alone():
    def tests(*entries, more=""):
        return plan(more + "tests:\n" + "".join(f"- {{test: one_sample_t, family: f, {e}}}\n" for e in entries))

    table, first, second = participants(), "name: a, outcome: pre, against: 4.4", "name: b, outcome: later"
    frozen = tests(first, second)
    later = [
        tests(first + ", label: Reworded", second + ", against: 5", "name: c, outcome: error"),
        tests(first, more="exclusions: [{name: low, column: pre, below: 3}]\n"),
    ]
    found = run_plan(table, frozen, later).results
    assert found[:2] == run_plan(table, frozen).results
    assert [(result.name, result.planned, result.family_size) for result in found] == [
        ("a", True, 2),
        ("b", True, 2),
        ("b_2", False, 3),
        ("c", False, 3),
        ("a_2", False, 3),
    ]
    assert found[-1].n == (table["pre"] >= 3).sum() < found[0].n


@pytest.mark.parametrize("column", ["participant", "Prolific ID", "PROLIFIC_PID", "subject", "id"])
def test_turns_are_never_treated_as_people(column):
    table = {column: list("aabbcc"), "turn": [1, 2] * 3, "y": [1, 2, 3, 5, 8, 13]}
    with pytest.raises(TableError, match=f'{column} "a" is in rows 0 and 1'):
        results(table, "test: one_sample_t, outcome: y")
    assert results(table, "test: one_sample_t, outcome: y, where: {turn: 2}")[0].n == 3


def test_a_column_that_only_looks_like_an_id_is_not_one():
    table = {"participant": list("abcd"), "subject": ["maths", "art"] * 2, "prolific_id": "removed", "y": [1, 2, 3, 5]}
    assert results(table, "test: one_sample_t, outcome: y")[0].n == 4


def test_the_simulated_plan_uses_every_test():
    assert {test.test for test in plan(EVERYTHING).tests} == set(TESTS)


@settings(derandomize=True, max_examples=10, deadline=None)
@given(n=st.integers(0, 24), seed=st.integers(0, 1000), coarse=st.booleans())
def test_any_small_sample_gives_a_proper_p_or_a_reason(n, seed, coarse):
    table = participants(n, seed).round(0 if coarse else 6)
    analysis = run_plan(table, plan(EVERYTHING).model_copy(update={"exclusions": ()}))
    json.dumps(analysis.to_json(), allow_nan=False)
    for result in analysis.results:
        assert result.reason or result.test == "describe" or 0 < result.p <= 1
        assert "nan" not in sentence(result)
