import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modelserver.manifest import read_manifest
from participants.protocol.base import StudyFileError
from participants.protocol.columns import participant_columns
from participants.protocol.loader import read_text, read_tree
from participants.protocol.protocol import load_study
from participants.versions import read_study_file
from tests.participants.studies import CHAT, RATING, study_text

ARMS = "between: {display: [none, chart]}"
TASKS = "within: {task: [a, b]}"
DESIGN_IN_ONE_PASS = "- {type: repeat, for: task, steps: [{type: design, when: {task: a}}, {type: chat}]}"
ASKED_IN_ONE_PASS = """
- type: repeat
  for: task
  steps:
    - {type: survey, items: [{name: x, type: likert, text: Q, when: {task: a}}]}
    - {type: page, when: {x: 1}}
"""


@pytest.fixture(scope="module")
def load(fake_pack):
    return lambda text: load_study(text, lambda name: read_manifest(fake_pack)[0])


@pytest.fixture
def problem(load):
    def problem(text):
        with pytest.raises(StudyFileError) as caught:
            load(text)
        return str(caught.value)

    return problem


def survey(*items):
    return "- type: survey\n  items:\n" + "".join(f"    - {{{item}}}\n" for item in items)


def test_a_misspelt_factor_is_named_with_its_line(problem):
    steps = "- type: chat\n  system_prompt: Hi\n  display: {by: dispaly, none: [], chart: sunburst}"
    expected = 'study.yaml line 8: step "chat" uses factor "dispaly"; did you mean "display"?'
    assert problem(study_text(steps, ARMS)) == expected


@pytest.mark.parametrize(
    ("steps", "top", "expected"),
    [
        ("- {type: servey}", "", 'line 6: unknown type "servey"; did you mean "survey"?'),
        ("- {type: page, tilte: Hi}", "", 'line 6: "tilte" is not a setting here; did you mean "title"?'),
        ("- {type: page, text: Hello, you}", "", "text that holds a comma needs quotes"),
        ("- type: page\n  text: Note: this", "", "line 7: check the indentation, and put text that holds a colon"),
        ("- type: page\n\ttext: Hi", "", "line 7: YAML does not allow tabs"),
        ("- type: page\n  text:\xa0Hi\n  name: a", "", "line 7: the line has a no-break"),
        ("- {type: page}", "```", "line 3: remove the ``` lines"),
        ("- {type: page, title: [a, b]}", "", '"title" takes one word or text, and no list'),
        ("- {type: survey, items: age}", "", '"items" takes a list, such as [a, b], not "age"'),
        ("- {type: page}", "sampling: short", '"sampling" takes keys with values, such as {key: value}, not "short"'),
        ("- {type: page, min_seconds: soon}", "", '"min_seconds": should be a valid number, not "soon"'),
        ("- {type: page, text: a, text: b}", "", '"text" is given twice'),
        ("- {type: page, text: {by: display, none: a}}", ARMS, 'gives no value for "chart"'),
        ("- {type: page, when: {display: chrat}}", ARMS, '"chrat" is not a level of "display"; did you mean "chart"?'),
        ("- {type: page, when: {trust: 3}}\n" + RATING, "", '"trust" is not a factor in force here, or an item on an'),
        (RATING + "- {type: page, when: {trust: 9}}", "", '"9" is not an answer to "trust"'),
        ("- {type: chat}", "", 'needs a "system_prompt", or a design step'),
        ("- {type: design, when: {display: chart}}\n- {type: chat}", ARMS, 'needs a "system_prompt"'),
        ("- {type: design, display: dashboard}", "", 'the display "dashboard" needs a chat step'),
        ("- {type: consent, text: Again?}", "", "a study has one consent step"),
        (RATING, "within: {task: [a, b]}", 'line 3: no step repeats over the within factor "task"'),
        ("- {type: page, text: {by: task, a: x, b: y}}", "within: {task: [a, b]}", "outside its repeat step"),
        (RATING, "scales: {both: [trust, trsut]}", '"trsut" is not an item with numeric answers'),
        (RATING, "words: {error_wait: Soon}", "must keep the placeholders of the words that it replaces: {seconds}"),
        ("- {type: page, when: {display: none}}\n" + RATING, f"{ARMS}\nstratify: trust", "before the first step that"),
        (CHAT, "readings: user", 'reads its users without showing them, so the study needs a "debrief"'),
        ("- {type: design, display: sunburst, sham: {persona: [{empathy: 1}]}}", "", 'a sham needs a "debrief"'),
        ("- {type: design, display: [sunburst, sentences], sham: {persona: [{}]}}", "debrief: x", 'needs "sentences"'),
        (survey("name: x, type: likert, text: Q, check: attention"), "", '"check" and "accept" go together'),
        (survey("name: x, type: traits, text: Q, about: chta") + CHAT, "", 'did you mean "chat"?'),
        (DESIGN_IN_ONE_PASS, TASKS, 'needs a "system_prompt", or a design step that always comes first'),
        (ASKED_IN_ONE_PASS, TASKS, '"x" is asked only in another pass of this repeat'),
        ("- {by: display, none: {type: page}, chart: {type: avatar}}", ARMS, "a whole step cannot vary"),
        ("- {type: chat, system_prompt: ' '}", "", '"system_prompt" is blank'),
        (survey("name: x, type: number, text: Q, min: 0.2, max: 0.8"), "", "has no whole number between its limits"),
        (survey("name: x, type: slider, text: Q, step: 30"), "", "must reach its maximum"),
        (survey("name: x, type: slider, text: Q, max: 0"), "", "must reach its maximum"),
        (survey("name: x, type: choice, text: Q, choices: [a, ' ']"), "", "a choice cannot be blank"),
        (survey("name: x, type: choice, text: Q, choices: {us: We, US: America}"), "", "a choice is given twice"),
        (
            survey(
                "name: x, type: likert, text: Q",
                "name: y, type: likert, text: Q, points: {by: display, none: 5, chart: 7}",
            ),
            ARMS + "\nscales: {both: [x, y]}",
            "have different ranges",
        ),
    ],
)
def test_a_problem_says_what_and_where(problem, steps, top, expected):
    assert expected in problem(study_text(steps, top))


@pytest.mark.parametrize("steps", [DESIGN_IN_ONE_PASS, ASKED_IN_ONE_PASS], ids=["design", "item"])
def test_a_pass_may_lean_on_an_earlier_one_in_a_fixed_order(load, steps):
    route = load(study_text(steps, "within: {task: {levels: [a, b], order: fixed}}")).sample_routes[0]
    assert route[-1].key in ("chat_b", "page_b")


def test_a_study_cannot_begin_without_consent(problem):
    text = f"name: s\ntitle: S\n{TASKS}\nsteps:\n  - {{type: repeat, for: task, steps: [{{type: page}}]}}"
    assert "line 5: a study has one consent step" in problem(text)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("type: likert, accept: {min: 8}", "can meet this rule"),
        ("type: number, max: 17, accept: {min: 18}", "can meet this rule"),
        ("type: number, accept: {min: 65, max: 18}", "can meet this rule"),
        ("type: number, accept: five", '"five" is not an answer'),
        ("type: slider, accept: 101", '"101" is not an answer'),
        ("type: choice, choices: [a, b], accept: {not: [a, b]}", "can meet this rule"),
        ("type: multiple, choices: [a, b, c], max: 1, accept: [a, b]", "do not allow ticking exactly 2"),
    ],
)
def test_a_check_that_nobody_can_pass_is_refused(problem, item, expected):
    assert expected in problem(study_text(survey(f"name: x, text: Q, check: attention, {item}")))


def test_two_rotated_factors_get_a_column_for_every_combination(load):
    top = "within: {ui: [p, q], task: {levels: [a, b], over: ui}, tone: {levels: [c, d], over: ui}}"
    item = "{name: x, type: likert, text: Q, when: {task: a, tone: d}}"
    protocol = load(study_text(f"- {{type: repeat, for: ui, steps: [{{type: survey, items: [{item}]}}]}}", top))
    assert {"x_p", "x_q"} <= {column.name for column in participant_columns(protocol)}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["_foo"], "must start with a letter"),
        (["a/b"], "hold only letters, digits and _"),
        (["ALL"], "a reserved word in SPSS"),
        (["Trust", "trust"], "letter case does not tell names apart"),
        (["x" * 70], "has 70 characters, and SPSS takes at most 64"),
    ],
)
def test_names_that_spss_cannot_take_are_refused(problem, names, expected):
    assert expected in problem(study_text(survey(*(f"name: {name}, type: text, text: Q" for name in names))))


def test_a_name_made_too_long_by_its_level_is_refused(problem):
    steps = (
        f"- {{type: repeat, for: task, steps: [{{type: survey, items: [{{name: {'x' * 60}, type: text, text: Q}}]}}]}}"
    )
    assert "SPSS takes at most 64" in problem(study_text(steps, "within: {task: [first, second]}"))


def test_unquoted_choices_stay_as_typed(load):
    protocol = load(study_text(survey("name: x, type: choice, text: Q, choices: [yes, no, 01, 1.10, null, 1e3]")))
    assert list(protocol.sample_routes[0][1].questions[0].options) == ["yes", "no", "01", "1.10", "null", "1e3"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: " + "x" * 200_000, "larger than the limit of 200 kB"),
        ("a: " + "[" * 5000, "deeper than the limit of 20 levels"),
        ("a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(30)), "deeper than the limit"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(9)),
            "passes 20,000 values",
        ),
        ("a: &a [*a]", "names no earlier anchor"),
        (study_text(RATING, "between: {" + ", ".join(f"f{i}: [a, b]" for i in range(40)) + "}"), "the limit is 128"),
        (study_text(RATING, "within: {t: {levels: [a, b, c, d, e, f, g], order: counterbalanced}}"), "more than 720"),
        (study_text("- {type: page}\n" * 200), "the limit of 200 steps"),
    ],
    ids=["size", "nesting", "nested aliases", "aliases", "cycle", "cells", "orders", "steps"],
)
def test_limits(problem, text, expected):
    assert expected in problem(text)


def test_a_file_from_windows_reads_the_same():
    text = read_study_file("talktuner")[0]
    assert read_tree(read_text(text.replace("\n", "\r\n").encode("utf-8-sig"))) == read_tree(text)


def test_another_encoding_is_named():
    with pytest.raises(StudyFileError, match="line 2: this is not UTF-8 text"):
        read_text("name: a\ntitle: Café".encode("cp1252"))


def test_keywords_take_any_case(load):
    protocol = load(study_text("- {type: Chat, system_prompt: Hi, display: Sunburst, show_prompt: Yes}"))
    assert (protocol.model_steps[0].display, protocol.model_steps[0].show_prompt) == (["sunburst"], True)


def test_every_arm_computes_what_any_arm_displays(load):
    steps = "- {type: design, display: {by: display, none: [], chart: sentences}}"
    assert load(study_text(steps, ARMS)).readings == {"persona", "sentences"}


def test_tasks_rotate_over_interfaces(load):
    protocol = load(read_study_file("talktuner")[0])
    route = protocol.route("all", protocol.design.orders[3])
    assert [(stage.key, stage.step.title) for stage in route if stage.step.type == "chat"] == [
        ("chat_plain", "Choose a party outfit"),
        ("warmup_dashboard", "Warm-up"),
        ("chat_dashboard", "Make an exercise plan"),
        ("chat_controls", "Plan a trip"),
    ]


STARTER = read_study_file("starter")[0]


@settings(max_examples=150)
@given(st.integers(0, len(STARTER)), st.integers(0, 30), st.text("\n\t :-[]{},&*#\"'!%|>?~<ab1\\", max_size=4))
def test_any_slip_of_the_hand_loads_or_gets_a_message(load, at, cut, typed):
    text = STARTER[:at] + typed + STARTER[at + cut :]
    try:
        assert load(text).sample_routes
    except StudyFileError as error:
        assert all(1 <= line <= text.count("\n") + 2 and message for line, message in error.problems)
