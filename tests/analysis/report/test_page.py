import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from analysis.report import apa, tables, text
from analysis.report.extras import Arm, Extras
from analysis.report.page import Report
from analysis.stats.run import run_plan
from participants.protocol.plan import Plan
from tests.analysis.simulated import EVERYTHING, extras, participants, plan, results


@pytest.fixture(scope="module")
def report():
    table = participants()
    return Report(run_plan(table, plan(EVERYTHING)), "A simulated study", extras(table))


def drawn_text(drawing):
    return [node.text for node in ElementTree.fromstring(drawing.svg).iter("{http://www.w3.org/2000/svg}text")]


def test_a_sentence_in_each_format(report):
    first = apa.rich_sentence(report.analysis.results[0])
    assert text.plain(first) == (
        "Trust afterwards (Welch’s t-test): sunburst (M = 5.50, SD = 1.23, n = 36) was significantly higher than "
        "control (M = 4.57, SD = 1.39, n = 37), t(70.43) = 3.04, p = .003, d = 0.71, 95% CI [0.24, 1.18]. "
        "Left out for missing values: 5."
    )
    assert "<i>t</i>(70.43) = 3.04, <i>p</i> = .003" in text.html(first)
    assert r"\textit{d} = 0.71, 95\% CI {[}0.24, 1.18{]}" in text.latex(first)


def test_in_a_family_the_verdict_follows_holm(report):
    formality = next(result for result in report.analysis.results if result.name == "bias_formality")
    assert re.search(r"did not differ significantly .* p = \.046, p_Holm = \.148", apa.sentence(formality))


def test_a_one_sided_test_does_not_claim_that_there_is_no_difference():
    test = "test: paired_t, first: a, second: b, alternative: greater"
    assert "was not significantly higher than" in apa.sentence(*results({"a": [1, 2, 4], "b": [8, 9, 12]}, test))


def test_a_note_names_its_tests_unless_it_is_about_the_whole_table():
    table, test = {"y": [1, 2, 4]}, "test: one_sample_t, outcome: y"
    assert tables.notes_of(results(table, test, f"{test}, note: Biased.")) == ["test1: Biased."]
    assert tables.notes_of(results(table, *[f"{test}, note: Biased."] * 2)) == ["Biased."]


def test_numbers_in_apa_style():
    assert [apa.p_value(p) for p in (0.0004, 0.0421, 0.04996, 0.0502, 1)] == [
        "< .001",
        ".042",
        ".04996",
        ".050",
        "> .999",
    ]
    assert [apa.number(-0.001), apa.number(-0.456, leading_zero=False), apa.measured(0.00123)] == [
        "0.00",
        "−.46",
        "0.0012",
    ]


def test_the_flow_adds_up_for_each_arm(report):
    flow = tables.flow(report.analysis, report.extras)
    rows = {row[0]: row[1:] for row in flow.rows}
    assert rows["Never assigned: no consent"] == ["–", "–", "3"]
    assert rows["Left: abandoned"] == ["2", "11", "13"]
    assert rows["Analysed"] == ["40", "38", "78"]
    parts = [row for label, row in rows.items() if label.startswith(("Still", "Left", "Excluded", "Analysed"))]
    assert [str(sum(map(int, column))) for column in zip(*parts, strict=True)] == rows["Assigned"]
    assert text.plain(flow.notes[0]).startswith("Attrition differed significantly between arms")


def test_unequal_attrition_equals_fishers_test_in_r():
    arms = [Arm("a", 48, {"left": 2}, in_progress=9), Arm("b", 40, {"left": 7, "failed": 3}), Arm("c", 45, {"left": 5})]
    # fisher.test(rbind(c(48, 2), c(40, 10))), and again with c(45, 5)
    assert tables.attrition_p(arms[:2]) == pytest.approx(0.0277463, abs=1e-6)
    assert tables.attrition_p(arms) == pytest.approx(0.047, abs=0.002)
    assert tables.attrition_p([Arm("a", 5), Arm("b", 5)]) is None


def test_the_files_hold_every_figure_and_the_page_needs_nothing_else(report):
    files, names = report.files(), [figure.name for figure in report.analysis.figures]
    assert len(names) == 8
    assert all(files[f"figures/{name}.pdf"].startswith(b"%PDF") and files[f"figures/{name}.svg"] for name in names)
    page = BeautifulSoup(files["report.html"], "html.parser")
    assert [image["src"][:18] for image in page("img")] == ["data:image/svg+xml"] * 8
    assert not page(["script", "link", "iframe"])
    assert [heading.text for heading in page("h2")] == [
        "Participants",
        "Planned tests",
        "Exclusions",
        "Descriptives",
        "Assumptions",
        "Figures",
    ]


def test_figures_show_the_results_numbers(report):
    drawings = {drawing.name: drawing for drawing in report.drawings}
    assert "1.07 [0.79, 1.35]" in drawn_text(drawings["bias"])
    assert {"sunburst (n = 36)", "44", "7 Completely"} <= set(drawn_text(drawings["ratings"]))


def test_by_turn_figures_count_participants_not_turns():
    table = pd.DataFrame({"participant": list("abcd"), "bot": [0, 0, 0, 1]})
    turns = pd.DataFrame(
        {
            "participant": list("aaabcdc"),
            "turn": 1,
            "correct": [1, 1, 1, 0, 0, 1, 1],
            "step": [*["chat"] * 6, "warm-up"],
        }
    )
    figure = "{name: accuracy, figure: accuracy_by_turn, measures: correct, turns: {step: chat}}"
    analysis = run_plan(table, plan(f"exclusions: [{{name: bot, column: bot, equals: 1}}]\nfigures: [{figure}]"))
    (drawing,) = Report(analysis, "Study", Extras(turns=turns)).drawings
    # prop.test(1, 3, correct = FALSE)
    assert drawing.tables[0].rows == [["correct", "1", "3", "0.33", "[0.06, 0.79]"]]


@pytest.mark.parametrize("n", [0, 1])
def test_a_study_that_has_hardly_begun_has_a_report(n):
    table = participants(n, seed=3).assign(post=5)
    page = Report(run_plan(table, plan(EVERYTHING)), "Study").html()
    assert "not tested, because" in page
    assert "Not drawn, because there are no chat turns." in page


@pytest.mark.parametrize("figure", ["raincloud, outcome: a", "paired, columns: [a, b]"])
def test_equal_answers_get_an_axis_of_whole_numbers(figure):
    analysis = run_plan(pd.DataFrame({"a": [6], "b": [6]}), plan(f"figures: [{{name: f, figure: {figure}}}]"))
    assert {"5", "6", "7"} <= set(drawn_text(*Report(analysis, "Study").drawings))


def test_figures_stay_small_with_many_participants():
    figures = plan(
        "figures: [{name: a, figure: raincloud, outcome: pre}, {name: b, figure: paired, columns: [pre, post]},"
        " {name: c, figure: predicted_actual, predicted: error, actual: baseline}]"
    )
    for drawing in Report(run_plan(participants(10_000), figures), "Study").drawings:
        assert len(drawing.svg) < 70_000
        assert "At most 200 participants" in drawing.caption


def test_text_stays_text_everywhere():
    script, tex, formula = "<script src=x></script>", r"$\frac{$ & 5% \input{x}", "=1+1\x1b信頼"
    table = pd.DataFrame({"y": [1, 2, 3, 5, 8, 13], "g": [script, tex, formula] * 2})
    entry = {"outcome": "y", "by": "g", "label": script, "note": tex}
    everything = Plan(
        tests=[entry | {"name": "=name", "test": "tukey"}],
        figures=[entry | {"name": "f", "figure": "raincloud"}],
        notes=[script],
    )
    report = Report(run_plan(table, everything), script, Extras(labels={"y": tex}))
    files = report.files()
    page = BeautifulSoup(files["report.html"], "html.parser")
    assert (page("script"), page.h1.text) == ([], script)
    assert rb"\input" not in files["results.tex"]
    assert rb"\$\textbackslash{}frac\{\$ \& 5\% \textbackslash{}input\{x\}" in files["results.tex"]
    assert {tex, "=1+1 信頼"} <= set(drawn_text(report.drawings[0]))
    assert b",'=name," in files["results.csv"]
