import pytest
from django.db import IntegrityError
from django.utils.html import escape

from participants import links
from participants.models import Answer
from participants.protocol.items import DECLINE
from tests.participants.studies import RATING, study_text
from tests.people import Person


@pytest.fixture
def asked(make_study):
    def asked(*items, top="", then=RATING):
        steps = "- type: survey\n  items:\n" + "".join(f"    - {{text: Q, {item}}}\n" for item in items)
        return Person(make_study(study_text(steps + then, top))).go_to("survey")

    return asked


def stored(person):
    return {answer.column: answer.missing or answer.value for answer in person.row.answers.order_by("pk")}


def test_an_untouched_slider_is_missing_and_a_chosen_midpoint_is_stored(asked):
    person = asked("name: a, type: slider, required: false", "name: b, type: slider", "name: c, type: slider")
    person.answer(a="", b="50", c="0")
    assert stored(person) == {"a": "skipped", "b": 50, "c": 0}


@pytest.mark.parametrize(
    ("item", "posted", "value"),
    [
        ("type: likert", "7", 7),
        ("type: bipolar, low: Cold, high: Warm, start: -3", "-3", -3),
        ("type: slider, min: 0, max: 1, step: 0.1", "0.3", 0.3),
        ("type: number", " ４２ ", 42),
        ("type: number, decimals: true", "1,5", 1.5),
        ("type: number, decimals: true", "۴٢٫٥", 42.5),
        (r'type: choice, choices: ["Two\nlines\n", b]', "Two lines", "Two lines"),
        ("type: choice, choices: [01, 1.10]", "1.10", "1.10"),
        ("type: multiple, choices: [a, b, c]", ["c", "a", "a"], ["a", "c"]),
        ("type: text, max_length: 7", " =1\r\n<b>😀 ", "=1\n<b>😀"),
        ("type: text, prefer_not: true", ["half a thought", DECLINE], "declined"),
    ],
)
def test_answers_are_stored_as_meant(asked, item, posted, value):
    person = asked(f"name: x, {item}")
    person.answer(x=posted)
    assert stored(person) == {"x": value}


@pytest.mark.parametrize(
    ("item", "posted", "word"),
    [
        ("type: likert", "", "error_required"),
        ("type: likert", "8", "error_choice"),
        ("type: likert", DECLINE, "error_choice"),
        ("type: slider", "nan", "error_number"),
        ("type: slider", "0.5", "error_choice"),
        ("type: number", "1.000", "error_whole_number"),
        ("type: number, decimals: true", "1,000", "error_number"),
        ("type: choice, choices: [a], other: true", "other", "error_other"),
        ("type: text", "a\0b", "error_character"),
    ],
)
def test_a_bad_answer_is_explained_and_nothing_typed_is_lost(asked, item, posted, word):
    person = asked(f"name: x, {item}", "name: essay, type: text")
    assert person.answer(x=posted, essay="A long <thought>").status_code == 400
    assert escape(person.row.protocol.words[word]) in person.text
    assert "A long &lt;thought&gt;" in person.text
    assert (stored(person), person.step) == ({}, "survey")


def test_other_keeps_its_words(asked):
    person = asked("name: x, type: choice, choices: [a], other: true")
    person.submit(q_x="other", other_x="My own")
    assert (person.row.answers.get().value, person.row.answers.get().other) == ("other", "My own")


def test_going_back_and_submitting_again_leaves_the_first_answers(asked):
    person = asked("name: before, type: likert")
    first_page = person.visit
    person.answer(before=2)
    person.request("post", person.url, {"visit": first_page, "q_before": 7, "q_trust": 7})
    assert (stored(person), person.step) == ({"before": 2}, "survey_2")


def test_no_code_is_sent_until_the_last_answers_commit(asked, monkeypatch):
    person = asked("name: x, type: likert").go_to("survey_2")
    code = links.completion_code(person.row.version, "completed")
    with monkeypatch.context() as patch, pytest.raises(IntegrityError):
        patch.setattr(Answer, "__init__", lambda self, _init=Answer.__init__, **fields: _init(self))
        person.answer(trust=4)
    person.reload()
    assert not any(code in response.content.decode() for response in person.responses)
    person.answer(trust=4)
    assert code in person.text


def test_a_shuffled_order_survives_a_reload_and_is_stored(make_study):
    rows, choices = ", ".join(f"r{i}: Row" for i in range(8)), ", ".join("abcdefgh")
    steps = f"""
        - type: survey
          shuffle: true
          items:
            - {{name: m, type: matrix, text: Q, shuffle: true, rows: {{{rows}}}}}
            - {{name: c, type: choice, text: Q, shuffle: true, other: true, choices: [{choices}]}}
    """
    study, orders = make_study(study_text(steps)), set()
    for person in (Person(study).go_to("survey") for _ in range(3)):
        fields = [field for item in person.page.context["items"] for field in item["fields"]]
        assert fields == [field for item in person.reload().context["items"] for field in item["fields"]]
        answers = person.finish().row.answers.order_by("position")
        assert [f"q_{answer.item}" for answer in answers] == [field["name"] for field in fields]
        options = [option["value"] for field in fields if field["name"] == "q_c" for option in field["options"]]
        assert (answers.get(item="c").option_order, options[-1]) == (options, "other")
        orders.add((*options, *(answer.item for answer in answers)))
    assert len(orders) == 3


@pytest.mark.parametrize(("second", "step"), [(["a", "b"], "survey_2"), (["a"], "failed_comprehension")])
def test_comprehension_allows_two_attempts(asked, second, step):
    person = asked("name: x, type: multiple, choices: [a, b, c], check: comprehension, accept: [a, b]")
    first_try = person.visit
    person.answer(x=["a", "b", "c"])
    person.request("post", person.url, {"visit": first_try, "q_x": ["a", "b", "c"]})
    assert escape(person.row.protocol.words["error_comprehension"]) in person.text
    person.answer(x=second)
    assert person.step == step
    assert [answer.passed for answer in person.row.answers.order_by("pk")] == [False, step == "survey_2"]


@pytest.mark.parametrize(("top", "step"), [("", "survey_2"), ("recruitment: {exit_after_failed_attention: 2}", None)])
def test_failed_attention_ends_a_study_only_if_it_says_so(asked, top, step):
    person = asked(*(f"name: {name}, type: likert, check: attention, accept: 3" for name in "ab"), top=top)
    person.answer(a=1, b=2)
    assert person.step == (step or "failed_attention")


@pytest.mark.parametrize(
    ("age", "columns"), [(70, ["age", "retired", "last"]), (30, ["age", "young", "last"]), (50, ["age", "last"])]
)
def test_steps_and_items_depend_on_earlier_answers(asked, age, columns):
    then = (
        "- {type: survey, when: {age: {min: 65}}, items: [{name: retired, type: likert, text: Q}]}\n"
        "- type: survey\n  items:\n"
        "    - {name: young, type: likert, text: Q, when: {age: {max: 35}}}\n"
        "    - {name: last, type: likert, text: Q}"
    )
    assert list(stored(asked("name: age, type: number", then=then).finish(age=age))) == columns


def test_words_can_be_translated(asked):
    person = asked("name: x, type: likert", top="language: de\nwords: {error_required: Bitte antworten Sie.}")
    person.answer()
    assert "Bitte antworten Sie." in person.text
    assert 'lang="de"' in person.text


@pytest.mark.parametrize(
    ("limits", "hint"),
    [("min: 1", "Choose all that apply."), ("max: 2", "Choose at most 2."), ("min: 2", "Choose at least 2.")],
)
def test_a_multiple_choice_says_how_many_to_tick(asked, limits, hint):
    assert f'<p class="hint">{hint}</p>' in asked(f"name: x, type: multiple, choices: [a, b, c], {limits}").text
