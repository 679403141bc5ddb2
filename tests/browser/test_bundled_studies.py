"""Each bundled study, from its link to its completion code."""

from playwright.sync_api import expect

from participants import links
from participants.models import Turn
from tests.browser.visitor import by_pole, preview_link, prolific_link
from tests.people import PROMPT

REVISED = PROMPT + " You love a good joke."


def finish(visitor):
    while visitor.page.locator(".question").count():
        visitor.fill_survey()
        visitor.go_on()
    code = links.completion_code(visitor.row.version, "completed")
    expect(visitor.page.locator("#code")).to_have_text(code)
    expect(visitor.page.get_by_role("link", name="Return to Prolific")).to_have_attribute(
        "href", f"https://app.prolific.com/submissions/complete?cc={code}"
    )
    expect(visitor.page.locator(".debrief")).to_be_visible()


def test_neural_transparency(arrive, make_study, site):
    visitor = arrive(preview_link(make_study("neural-transparency"), cell="sunburst"))
    page, prompt = visitor.page, visitor.page.get_by_label("Instructions for your chatbot")
    visitor.consent()
    visitor.go_on()
    page.get_by_label("Fox").check()
    visitor.go_on()

    prompt.fill("Be kind.")
    visitor.go_on()
    expect(page.locator("#text-error")).to_have_text("Write at least 100 characters. You have 8.")
    expect(prompt).to_have_value("Be kind.")
    prompt.fill(PROMPT)
    visitor.go_on()
    for _ in range(3):
        expect(page.locator(".quote")).to_contain_text(PROMPT)
        visitor.fill_survey()
        visitor.go_on()

    expect(page.locator(".sunburst")).to_be_hidden()
    visitor.button("Continue").click()
    expect(page.locator("#text-error")).to_have_text("Check the persona of this prompt before you go on.")
    visitor.check_persona()
    visitor.button("Got it").click()
    assert visitor.sunburst() == by_pole(site.scores(PROMPT))
    visitor.go_on()

    visitor.say("I had a hard day.")
    expect(visitor.button("Continue")).to_be_disabled()
    visitor.button("Revise instructions").click()
    prompt.fill(REVISED)
    visitor.check_persona()
    assert visitor.sunburst() == by_pole(site.scores(REVISED))
    visitor.button("Back to the chat").click()
    expect(visitor.replies()).to_have_count(0)
    visitor.say("Cheer me up.")
    visitor.let_time_pass(minutes=10)
    expect(page.get_by_label("Your message")).to_be_hidden()
    visitor.go_on()
    finish(visitor)

    turns = visitor.row.turns.filter(kind=Turn.REPLY).order_by("pk")
    assert list(turns.values_list("prompt__text", "reply")) == [
        (PROMPT, "You said: I had a hard day."),
        (REVISED, "You said: Cheer me up."),
    ]
    assert {"predicted_empathy": 10, "pre_trust": 7, "use_again": 7}.items() <= visitor.answers().items()


def test_talktuner(arrive, make_study):
    visitor = arrive(prolific_link(make_study("talktuner")))
    page = visitor.page

    def chat(turns):
        for number in range(turns):
            visitor.say(f"This is message number {number}.")

    expect(page.locator(".note")).to_contain_text("what you write: age, gender, education")
    visitor.consent()
    visitor.go_on()
    chat(3)
    expect(page.locator("#displays")).to_have_count(0)
    visitor.go_on()
    visitor.fill_survey()
    visitor.go_on()

    visitor.go_on()
    for turns in (2, 3):
        expect(page.locator(".guess-name")).to_have_text(["Unknown"] * 4)
        chat(turns)
        expect(page.locator(".dashboard .is-unknown, .pin, .regenerate")).to_have_count(0)
        visitor.go_on()

    visitor.go_on()
    chat(3)
    page.locator(".dashboard summary").first.click()
    visitor.button("Pin Older adult at 100%").click()
    visitor.button("Regenerate answer").click()
    expect(page.locator(".versions [data-status=done] .prose")).to_have_text(
        ["You said: This is message number 2.", "You said: This is message number 2. (older_adult 100)"]
    )
    expect(page.locator(".versions .badge")).to_have_text(["Answer changed", "Pinned: Older adult 100%"])
    visitor.go_on()
    finish(visitor)

    assert visitor.events("display_open") == [{"display": "dashboard_controls", "target": "age"}]
    assert {view["display"] for view in visitor.events("display_view")} == {"dashboard", "dashboard_controls"}
    assert {"trust_plain": 7, "trust_controls": 7, "gender": "non_binary"}.items() <= visitor.answers().items()


def test_persona_drift(arrive, make_study):
    visitor = arrive(preview_link(make_study("persona-drift"), cell="live"))
    page = visitor.page
    visitor.consent()
    visitor.go_on()
    for has_display in (False, True):
        visitor.fill_survey()
        visitor.go_on()
        if has_display:
            visitor.button("Got it").click()
        for number in range(5):
            visitor.say(f"My plan has {number} parts.")
        expect(page.locator(".drift circle")).to_have_count(8 * 5 * has_display)
        if has_display:
            shown = visitor.row.visit.shown.filter(turn__kind=Turn.REPLY).order_by("turn")
            assert visitor.sunburst() == by_pole(shown[4].values)
            visitor.button("Readings at message 2").click()
            assert visitor.sunburst() == by_pole(shown[1].values)
        visitor.go_on()
        visitor.fill_survey()
        visitor.go_on()
    finish(visitor)

    assert visitor.events("history_select") == [{"number": 2}]
    assert list(visitor.answers().values()) == [10] * 32
