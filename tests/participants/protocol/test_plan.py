import pytest

from participants.protocol.base import StudyFileError
from participants.protocol.plan import Plan
from participants.protocol.plan_entry import value_key
from tests.analysis.simulated import EVERYTHING, plan


def test_for_each_expands_every_combination():
    tests = plan("""
tests:
  - {name: <trait>_<arm>, test: Paired-T, first: predicted_<trait>, second: <trait>, where: {condition: <arm>},
     note: "About <trait>, p <.05>", for_each: {trait: [empathy, toxicity], arm: [01, yes]}}
""").expanded_tests()
    assert [test.name for test in tests] == ["empathy_01", "empathy_yes", "toxicity_01", "toxicity_yes"]
    last = tests[-1]
    assert (last.test, last.first, last.where) == ("paired_t", "predicted_toxicity", {"condition": ("yes",)})
    assert last.note == "About toxicity, p <.05>"


def test_named_columns_lead_to_the_key_that_names_them():
    parsed = plan("""
tests: [{name: t, test: independent_t, outcome: trust, by: arm, levels: [a, b], where: {device: phone}}]
exclusions: [{name: fast, column: seconds, below: 60}]
figures: [{name: f, figure: drift, measures: empathy, turns: {step: chat}}]
""")
    assert list(parsed.named_columns()) == [
        (("tests", 0, "outcome"), "trust", True, ()),
        (("tests", 0, "by"), "arm", False, ("a", "b")),
        (("tests", 0, "where", "device"), "device", False, ("phone",)),
        (("exclusions", 0, "column"), "seconds", True, ()),
    ]
    assert [named.column for named in parsed.named_turn_columns()] == ["empathy", "step"]


def test_a_plan_survives_being_stored_as_json():
    assert Plan.model_validate_json(plan(EVERYTHING).model_dump_json()) == plan(EVERYTHING)


def test_values_are_compared_as_people_mean_them():
    assert value_key(1) == value_key("1.0") == value_key(" 01") == value_key(True) == "1"
    assert value_key("Cafe\u0301  Noir ") == "café noir"
    assert value_key("1" * 24) != value_key("1" * 23 + "2")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("test: wilcoxn, first: a, second: b", 'line 2: unknown test "wilcoxn"; did you mean "wilcoxon"'),
        ("test: paired_t, first: a", 'line 2: "second" is missing'),
        ("test: paired_t, first: a, second: a", 'line 2: the column "a" is used twice'),
        ("test: independent_t, outcome: y, by: g, levels: [a, b, c]", "compares two levels, not 3"),
        ("test: independent_t, outcome: y, by: g, levels: [a, A]", '"A" is listed twice'),
        ("test: contrast, outcome: y, by: g, weights: {a: 1, b: -0.33, c: -0.66}", "must sum to zero"),
        ("test: ancova, outcome: y, by: g", "needs covariates"),
        ("test: tukey, outcome: y, by: g, family: f", "already corrected"),
        ("test: describe, outcome: <trait>", "<trait> needs a list"),
        ("test: describe, outcome: y, for_each: {trait: [a]}", "no key holds <trait>"),
        ("test: describe, outcome: <trait>, for_each: {trait: [a, b]}", 'two tests are named "t"'),
        ("test: describe, outcome: y, for_each: {a: &n [1, 2, 3, 4, 5], b: *n, c: *n}", "more than 100 entries"),
        ("test: describe, outcome: y}\nexclusions:\n- {name: x, column: y", "needs below, above, equals or missing"),
        ("test: describe, outcome: y}\nfigures:\n- {name: f, figure: forest, tests: u", "no test and no family"),
        ("test: describe, outcome: y}\nfigures:\n- {name: ../f, figure: raincloud, outcome: y", "should match"),
    ],
)
def test_a_mistake_is_named(entry, message):
    with pytest.raises(StudyFileError, match=message):
        plan(f"tests:\n- {{name: t, {entry}}}")
