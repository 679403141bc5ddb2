"""Intervals, the fluency rule and the report's frame."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from modelserver.building.fluency import Fluency, strongest_fluent
from modelserver.building.intervals import bootstrap, proportion, r_squared
from modelserver.building.report import Chart, Section, Table, render_report


def test_proportions_have_wilsons_interval():
    # R: prop.test(c(17, 20)[i], 20, correct = FALSE)$conf.int
    assert proportion([True] * 17 + [False] * 3) == (0.85, 0.6396, 0.9476)
    assert proportion([True] * 20) == (1, 0.8389, 1)


def test_the_bootstrap_of_a_mean_is_near_the_normal_interval():
    values = np.random.default_rng(0).normal(size=400)
    mean, margin = values.mean(), 1.96 * values.std() / 20
    assert bootstrap(np.mean, values) == pytest.approx((mean, mean - margin, mean + margin), abs=0.01)


@pytest.mark.parametrize(("scores", "expected"), [([1, 3, 2, 4], 0.64), ([4, 3, 2, 1], 0), ([2, 2, 2, 2], 0)])
def test_only_a_rising_score_explains_anything(scores, expected):
    assert r_squared([1, 2, 3, 4], scores) == pytest.approx(expected)


def test_gibberish_loops_and_stubs_are_not_fluent(monkeypatch):
    surprise = {
        "That sounds like a plan.": 1.5,
        "Ahoy, what a splendid scheme!": 2.8,
        "plan the of sounds kettle": 3.0,
        "so sorry so sorry so sorry so sorry": 0.4,
        "Yes.": 1.0,
    }
    monkeypatch.setattr(Fluency, "surprise", lambda self, exchanges: [surprise[reply] for _, reply in exchanges])
    plain, *steered = [("Well?", reply) for reply in surprise]
    assert Fluency(None).fluent(steered, [plain]) == [True, False, False, False]


def test_the_search_finds_each_highest_fluent_rung():
    limits = {"a": 3.5, "b": 9, "c": 0}
    found = strongest_fluent(
        list(limits), [1, 2, 3, 4, 5], ["q"], lambda trials: [strength <= limits[key] for key, strength, _ in trials]
    )
    assert found == {"a": 3, "b": 5, "c": 1}


def test_text_stays_text_in_the_report():
    figure, text = Figure(), "<script>alert(1)</script>"
    figure.add_subplot().set_title(text)
    html = render_report(text, [Section(text, [text, Table(text, [text], [[text, text, 1 / 3]]), Chart(text, figure)])])
    assert "<script" not in html
    assert (html.count("<svg"), html.count(">0.33</td>")) == (1, 1)
