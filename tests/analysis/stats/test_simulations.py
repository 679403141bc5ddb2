"""Error rates over simulated studies. The bounds hold 99.9% of the counts that a true rate of 5% gives."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.analysis.simulated import results

N = 60
GROUPS = {"arm": ["a"] * 20 + ["b"] * 40, "three": ["a", "b", "c"] * 20}


def studies(test, count, draw):
    """Runs the test on `count` studies, which stand side by side in one table; # is a study's number."""
    rng = np.random.default_rng(5)
    columns = {f"{name}{study}": values for study in range(count) for name, values in draw(rng).items()}
    return results(pd.DataFrame(columns | GROUPS), *(test.replace("#", str(study)) for study in range(count)))


def assert_about_five_percent(found):
    low, high = stats.binom.interval(0.999, len(found), 0.05)
    assert low <= sum(result.p < 0.05 for result in found) <= high
    assert stats.kstest([result.p for result in found], "uniform").pvalue > 0.001


@pytest.mark.parametrize(
    "test",
    [
        "test: independent_t, outcome: spread#, by: arm",
        "test: mann_whitney, outcome: x#, by: arm",
        "test: wilcoxon, first: x#, second: y#",
        "test: ancova, outcome: x#, by: three, covariates: y#",
        "test: contrast, outcome: x#, by: three, weights: {a: 2, b: -1, c: -1}",
    ],
)
def test_a_true_null_is_rejected_about_five_percent_of_the_time(test):
    def draw(rng):
        person = rng.normal(size=N)
        x, y = person + rng.normal(size=(2, N))
        return {"x": x, "y": y, "spread": x * np.where(np.arange(N) < 20, 4, 1)}

    assert_about_five_percent(studies(test, 200, draw))


def test_predictions_independent_of_the_scores_show_no_correlation():
    def draw(rng):
        return {"predicted": (rng.integers(0, 11, N) - 5) / 5, "actual": rng.normal(0.3, 0.3, N)}

    assert_about_five_percent(studies("test: correlation, first: predicted#, second: actual#", 300, draw))


def test_unbiased_noisy_predictions_show_no_bias_unless_they_are_clipped():
    def draw(rng):
        actual = rng.normal(0, 0.15, N)
        predicted = np.round(5 * (actual + rng.normal(0, 0.4, N))) / 5
        return {"predicted": predicted, "actual": actual, "p_pole": predicted.clip(0), "a_pole": actual.clip(0)}

    assert_about_five_percent(studies("test: paired_t, first: predicted#, second: actual#", 300, draw))
    clipped = studies("test: paired_t, first: p_pole#, second: a_pole#", 30, draw)
    assert np.mean([result.p < 0.05 for result in clipped]) > 0.8


@pytest.mark.parametrize("sign", [1, -1])
def test_a_planted_effect_is_found_with_its_sign(sign):
    rng = np.random.default_rng(6)
    treated, before = np.arange(2000) % 2, rng.normal(size=2000)
    after = rng.normal(size=2000) + sign * 0.5 * treated
    table = {"arm": np.where(treated, "z", "a"), "dose": treated, "before": before, "after": after, "up": after > 0}
    found = results(
        table,
        "test: independent_t, outcome: after, by: arm, levels: [z, a]",
        "test: contrast, outcome: after, by: arm, weights: {a: -3, z: 3}",
        "test: tukey, outcome: after, by: arm, levels: [z, a]",
        "test: one_sample_t, outcome: after, where: {arm: z}",
        "test: mann_whitney, outcome: after, by: arm, levels: [z, a]",
        "test: paired_t, first: after, second: before, where: {arm: z}",
        "test: wilcoxon, first: after, second: before, where: {arm: z}",
        "test: correlation, first: dose, second: after",
        "test: chi_square, outcome: up, by: arm, levels: [z, a]",
    )
    assert all(result.p < 0.001 and min(sign * end for end in result.effect.interval) > 0 for result in found)
    assert all(result.effect.interval[0] < sign * 0.5 < result.effect.interval[1] for result in found[:4])
