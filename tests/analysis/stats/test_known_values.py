"""Figures from the Neural Transparency paper (Karny, Baez and Pataranutaporn), and from R 4.2."""

import numpy as np
import pytest

from analysis.stats import effects
from analysis.stats.run import holm
from tests.analysis.simulated import results


def sample_with(n, total, squares):
    pattern = np.arange(n) - (n - 1) / 2
    return total / n + pattern * np.sqrt((squares - total**2 / n) / (pattern**2).sum())


@pytest.mark.parametrize(
    ("control", "sunburst", "t", "p", "d"),
    [
        ((195, 1045), (235, 1349), -2.065, 0.042, -0.46),
        ((60, 132), (69, 159), -0.277, 0.783, -0.06),
        ((61, 135), (75, 185), -0.758, 0.451, -0.17),
    ],
)
def test_published_comparisons_of_arms(control, sunburst, t, p, d):
    table = {"y": [*sample_with(38, *control), *sample_with(42, *sunburst)], "arm": ["c"] * 38 + ["s"] * 42}
    test = "test: independent_t, outcome: y, by: arm, equal_variance: true, levels: "
    given, turned = results(table, test + "[c, s]", test + "[s, c]")
    assert (round(given.statistic, 3), given.df, round(given.p, 3), round(given.effect.value, 2)) == (t, (78,), p, d)
    assert (turned.statistic, turned.effect.value) == (-given.statistic, -given.effect.value)


@pytest.mark.parametrize(("t", "expected"), [(6.642, [0.743, 0.493, 0.988]), (-2.615, [-0.292, -0.515, -0.068])])
def test_published_paired_effect_sizes(t, expected):
    table = {"a": sample_with(80, 0, 79) + t / np.sqrt(80), "b": 0}
    (result,) = results(table, "test: paired_t, first: a, second: b")
    assert [round(value, 3) for value in (result.effect.value, *result.effect.interval)] == expected


def test_the_paired_effect_size_is_signed_d_z():
    (result,) = results({"x": range(1, 8), "y": range(1, 14, 2)}, "test: paired_t, first: x, second: y")
    assert (round(result.statistic, 3), round(result.p, 4), round(result.effect.value, 3)) == (-3.674, 0.0104, -1.389)


@pytest.mark.parametrize("unit", [1, 0.1, 1e-12])
def test_wilcoxon_keeps_ties_that_floating_point_would_break(unit):
    # wilcox.test(c(1, 1, 2, 2, -1, 3, 0, 1, 2, 1))
    second = np.arange(10) * unit
    first = second + np.array([1, 1, 2, 2, -1, 3, 0, 1, 2, 1]) * unit
    (result,) = results({"a": first, "b": second}, "test: wilcoxon, first: a, second: b")
    assert (result.statistic, round(result.p, 5), result.n) == (42, 0.02146, 10)


@pytest.mark.parametrize(("n", "exact"), [(49, True), (50, False)])
def test_wilcoxon_is_exact_under_fifty_pairs(n, exact):
    (result,) = results({"a": np.arange(1, n + 1), "b": 0}, "test: wilcoxon, first: a, second: b")
    assert result.statistic == n * (n + 1) / 2
    assert (result.p == pytest.approx(2 / 2**n, rel=1e-6, abs=0)) == exact == result.method.endswith("exact")


def test_one_wild_value_does_not_tie_the_others():
    # wilcox.test(c(1.5, 2.5, 3.5, 4.5, 1.7e12), c(1, 2, 3, 0.5, 0.2))
    table = {"y": [1.5, 2.5, 3.5, 4.5, 1.7e12, 1, 2, 3, 0.5, 0.2], "g": ["a"] * 5 + ["b"] * 5}
    (result,) = results(table, "test: mann_whitney, outcome: y, by: g")
    assert (result.statistic, result.p) == (22, pytest.approx(14 / 252))


def test_times_in_milliseconds_keep_their_last_digits():
    table = {"a": 1.7e12 + np.array([5, -1, 3, 4, 2]), "b": 1.7e12}
    (result,) = results(table, "test: wilcoxon, first: a, second: b")
    assert (result.statistic, result.p) == (14, pytest.approx(0.125))


@pytest.mark.parametrize("df", [2, 79, 9999])
def test_intervals_of_huge_statistics_join_scipys(df):
    def intervals(size):
        d = effects.standardised_difference("d", -np.sqrt(size), df, 1).interval
        return [*d, *(1 - np.array(effects.variance_explained("eta_squared", size / 2, 2, df).interval))]

    assert intervals(effects.HUGE * (1 + 1e-9)) == pytest.approx(intervals(effects.HUGE * (1 - 1e-9)), rel=1e-6)


def test_a_difference_that_varies_only_by_rounding_still_gets_its_interval():
    table = {"a": [1.33333333, 2.66666667, 3.0, 4.33333333], "b": [1, 2.33333333, 2.66666667, 4]}
    (result,) = results(table, "test: paired_t, first: a, second: b")
    # With t near 1e8, only the uncertainty of the SD is left: sqrt(qchisq(c(.025, .975), 3) / 3)
    assert np.array(result.effect.interval) / result.effect.value == pytest.approx([0.2682010, 1.7652576], abs=1e-6)


def test_holm():
    # p.adjust(c(.04, .01, .03, .9, .6), "holm")
    assert holm([0.04, 0.01, 0.03, 0.9, 0.6]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])


def test_assumption_checks_are_reported_and_change_nothing():
    table = {"y": [1, 2, 3, 4, 2, 3, 1, 2, 90, -70, 40, -55, 300, 8, -120, 66], "g": ["a"] * 8 + ["b"] * 8}
    (result,) = results(table, "test: independent_t, outcome: y, by: g, equal_variance: true")
    assert (result.method, result.df) == ("Student’s t-test", (14,))
    assert [(check.method, check.doubtful) for check in result.checks] == [
        ("Shapiro-Wilk", True),
        ("Brown-Forsythe", True),
    ]
