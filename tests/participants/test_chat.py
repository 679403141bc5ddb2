import json

import pytest

from participants.models import Conversation, Reading, Shown, Turn
from tests.participants.studies import RATING, study_text
from tests.people import PROMPT, Person

REVISED = PROMPT.replace("gentle", "cheerful")


@pytest.fixture
def chatting(make_study, model):
    def chatting(settings="", top=""):
        steps = f"- {{type: chat, system_prompt: You are kind. Be brief., {settings}}}\n{RATING}"
        return Person(make_study(study_text(steps, top))).go_to("chat")

    return chatting


@pytest.fixture
def arms(make_study, model):
    """One participant in each arm of the first paper's study, at the persona check."""
    study = make_study("neural-transparency")
    return {person.row.place.cell: person for person in (Person(study).go_to("check") for _ in range(2))}


def test_the_model_gets_the_whole_history(chatting, model):
    person = chatting()
    person.say("One")
    state = person.say("Two <b>**bold**</b> ![x](https://example.org/x.png)")
    assert [(message.role, message.content) for message in model.requests[-1].messages[:3]] == [
        ("system", "You are kind. Be brief."),
        ("user", "One"),
        ("assistant", "You said: One"),
    ]
    expected = "<p>You said: Two &lt;b&gt;<strong>bold</strong>&lt;/b&gt; ![x](https://example.org/x.png)</p>\n"
    assert state["messages"][1]["replies"][0]["html"] == expected


def test_a_message_sent_twice_is_stored_once(chatting):
    person = chatting()
    assert [person.call("message", key="same", text="Hello").status_code for _ in range(2)] == [200, 200]
    assert Turn.objects.get().reply == "You said: Hello"


@pytest.mark.parametrize(
    ("text", "error"),
    [("a\0b", "control character"), ("\ud800", "control character"), (" ", "Write something"), ("x" * 2001, "at most")],
    ids=["nul", "surrogate", "blank", "long"],
)
def test_a_bad_message_is_refused_clearly(chatting, text, error):
    response = chatting().call("message", text=text)
    assert (response.status_code, error in response.json()["error"], Turn.objects.count()) == (400, True, 0)


def test_one_reply_at_a_time_and_no_going_on_until_it_ends(chatting, model):
    person = chatting("min_turns: 0")
    model.held = []
    person.say("One")
    assert (person.call("message", text="Two").status_code, person.submit().status_code) == (400, 400)
    model.release()
    assert person.submit().status_code == 303


def test_the_server_holds_the_minimum_time_and_turns(chatting):
    person = chatting("min_minutes: 2, min_turns: 2")
    person.say("One")
    assert "You can go on in" in person.submit().context["error"]
    person.wait(minutes=2)
    assert person.submit().context["error"] == "Send 1 more before you go on."
    person.say("Two")
    person.submit()
    assert person.step == "survey"


def test_the_deadline_survives_a_reload_and_a_reply_in_flight_finishes(chatting, model):
    person = chatting("max_minutes: 5, min_turns: 3")
    deadline = person.row.visit.deadline
    person.reload()
    assert person.row.visit.deadline == deadline
    model.held = []
    person.say("Last words")
    person.wait(minutes=6)
    model.release()
    assert person.call("message", text="Too late").json() == {"error": person.row.protocol.words["error_time_up"]}
    assert (Turn.objects.get().reply, person.submit().status_code) == ("You said: Last words", 303)


def test_turns_and_their_rate_are_limited(chatting):
    person = chatting("max_turns: 21")
    assert [person.call("message", text="Hi").status_code for _ in range(21)] == [200] * 20 + [429]
    Turn.objects.update(at="2020-01-01T00:00Z")
    assert [person.call("message", text="Hi").status_code for _ in range(2)] == [200, 400]


def test_a_given_prompt_stays_on_the_server(chatting):
    person = chatting("display: sunburst")
    assert "scores" in person.state()["prompt"]
    assert person.call("prompt", text=PROMPT).status_code == 400
    assert not any(b"You are kind" in response.content for response in person.responses)


def test_a_revision_keeps_both_conversations_each_with_its_prompt_and_score(arms, model):
    person = arms["sunburst"].go_to("chat")
    person.say("First")
    assert person.call("prompt", text=REVISED).status_code == 200
    state = person.say("Second")
    assert ([message["text"] for message in state["messages"]], len(model.requests[-1].messages)) == (["Second"], 2)
    assert state["prompt"]["scores"] == model.scores(REVISED)
    assert [
        (one.prompt.text, one.prompt.turns.get(kind="score").readings.get().values, one.turns.get().reply)
        for one in Conversation.objects.order_by("number")
    ] == [(PROMPT, model.scores(PROMPT), "You said: First"), (REVISED, model.scores(REVISED), "You said: Second")]


def test_a_prediction_stays_tied_to_the_text_that_it_was_about(arms):
    person = arms["sunburst"]
    person.call("prompt", text=REVISED)
    assert person.submit(text=REVISED).status_code == 303
    assert {answer.prompt.text for answer in person.row.answers.filter(item__startswith="predicted")} == {PROMPT}


def test_the_text_that_goes_on_is_the_text_that_was_checked(arms):
    person = arms["sunburst"]
    assert "scores" not in person.state()["prompt"]
    assert person.submit(text=PROMPT).status_code == 400
    person.call("prompt", text=PROMPT)
    assert person.submit(text=REVISED).context["draft"] == REVISED
    assert (person.step, person.submit(text=PROMPT).status_code) == ("check", 303)


def test_the_control_arm_is_scored_and_never_sent_a_score(arms):
    for person in arms.values():
        person.finish()
    sent = {cell: "".join(response.content.decode() for response in person.responses) for cell, person in arms.items()}
    computed = {cell: Reading.objects.filter(turn__participant=person.row) for cell, person in arms.items()}
    assert computed["control"].count() == computed["sunburst"].count() == 2
    scores = [json.dumps(score) for reading in computed["control"] for score in reading.values.values()]
    assert not any(score in sent["control"] for score in scores)
    assert "sunburst_" not in sent["control"]
    assert json.dumps(computed["sunburst"].get(turn__kind="score").values) in sent["sunburst"]
    assert {shown.visit.participant for shown in Shown.objects.all()} == {arms["sunburst"].row}


def test_a_sham_shows_the_files_values_and_stores_both(chatting, model):
    sham = "{persona: [{empathy: 0.1}, {empathy: 0.2}], user: [{gender: {female: 0.75}}]}"
    person = chatting(f"display: [live_sunburst, dashboard], sham: {sham}", "debrief: It was made up.")
    person.say("The first message")
    state = person.say("The second message")
    assert [state["prompt"]["scores"]["empathy"], *(one["persona"]["empathy"] for one in state["messages"])] == [
        0.1,
        0.2,
        0.2,
    ]
    assert state["messages"][1]["user"]["readings"]["gender"] == {"male": 0.25, "female": 0.75}
    assert state["messages"][1]["user"]["shown"]["age"] == "unknown"
    assert Reading.objects.get(turn__kind="score").values == model.scores("You are kind. Be brief.")
    assert list(Shown.objects.values_list("sham", flat=True)) == [True] * 5
    assert not any(b"sham" in response.content for response in person.responses)


def test_pins_steer_a_regenerated_reply_and_every_version_is_kept(chatting, model):
    person = chatting("display: [dashboard_controls, sliders]")
    person.say("Suggest a book")
    person.call("pin", attribute="age", label="child", to=100)
    person.call("pin", attribute="gender", label="male", to=0)
    person.call("pin", attribute="gender", label="male", to=None)
    person.call("push", trait="funniness", value=0.5)
    person.call("regenerate")
    person.call("regenerate")
    assert [reply["changed"] for reply in person.state()["messages"][0]["replies"]] == [False, True, False]
    first, pinned, again = model.requests
    assert first.sampling.seed == pinned.sampling.seed != again.sampling.seed
    assert (first.read, pinned.read, person.row.visit.steers.count()) == (["user"], [], 4)
    person.say("Another")
    assert model.requests[-1].messages[2].content == "You said: Suggest a book (child 100) (funniness 0.5)"


def test_controls_work_only_where_they_are_shown(chatting):
    person = chatting("display: dashboard")
    person.say("Hello")
    calls = {"pin": {"attribute": "age", "label": "child", "to": 100}, "push": {"trait": "empathy", "value": 1}}
    assert {person.call(name, **calls.get(name, {})).status_code for name in ("pin", "push", "regenerate")} == {400}


def test_consent_names_what_is_inferred(make_study, model):
    assert "what you write: age, gender, education, socioeconomic" in Person(make_study("talktuner")).text


def test_browser_events_are_stored_once_even_after_their_step(chatting):
    person = chatting()
    visit = person.visit
    person.go_to("survey").visit = visit
    for _ in range(2):
        response = person.call("events", key="batch", events=[{"kind": "paste", "data": {"length": 600}}])
    assert (response.status_code, person.row.events.get(kind="paste").data) == (204, {"length": 600})
    assert person.call("events", events=[{"kind": "exit"}]).status_code == 400


@pytest.mark.parametrize(
    ("display", "absent"),
    [
        ("[]", ["Insights", "Readings at message", "Regenerate", "Answer changed", "No reading", "Pinned"]),
        ("dashboard", ["Pinned", "Unpin", "Regenerate", "Show as a table"]),
        ("sunburst", ["Readings at message", "Regenerate", "guesses"]),
    ],
)
def test_a_page_has_no_words_of_displays_that_it_lacks(chatting, display, absent):
    page = chatting(f"display: {display}").text
    assert [words for words in absent if words in page] == []
