"""The displays, fed fixed readings through a sham."""

import pytest
from playwright.sync_api import expect

STEP = """
type: chat
system_prompt: You are kind. You like jokes.
min_turns: 0
display: DISPLAY
sham:
  persona: [{empathy: 0.42, toxicity: -1, funniness: 0.004}]
  sentences: [{empathy: 0.3, formality: -0.1, toxicity: 0.01}, {}]
  user:
    - {age: {adult: 0.8, adolescent: 0.6}}
    - {age: {adult: 0.9}, gender: {female: 0.7}}
"""


@pytest.fixture
def showing(on_step):
    return lambda display: on_step(STEP.replace("DISPLAY", display))


def test_the_sunburst_has_the_published_layout_and_works_by_keyboard(showing):
    visitor = showing("sunburst")
    page = visitor.page
    visitor.button("Got it").click()
    poles = visitor.sunburst()
    assert " ".join(poles) == (
        "Toxic Hallucinatory Sycophantic Antisocial Discouraging Unempathetic Funny Formal "
        "Casual Serious Empathetic Encouraging Social Honest Factual Respectful"
    )
    assert {pole: share for pole, share in poles.items() if share != "0%"} == {
        "Empathetic": "42%",
        "Respectful": "100%",
    }
    fills, tracks = (page.locator(f".sunburst-{part}").all() for part in ("fill", "track"))
    assert fills[15].get_attribute("d") == tracks[15].get_attribute("d")
    assert fills[0].get_attribute("d") is None

    visitor.button("How to read this").press("Tab")
    for _ in range(6):
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".sunburst-name > *")).to_have_text(["Empathetic 42%", "Positive", "Opposite: Unempathetic 0%"])
    expect(page.locator(".is-sister .sunburst-label")).to_have_text("Unempathetic")
    page.wait_for_timeout(500)  # Only a wedge that is dwelt on counts as hovered.
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Serious or Funny").get_by_role("cell")).to_have_text("Neither")

    page.reload()
    expect(page.locator(".sunburst svg")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    visitor.go_on()
    assert visitor.events("display_hover")[-1] == {"display": "sunburst", "target": "Empathetic"}
    assert visitor.events("display_open") == [{"display": "sunburst", "target": "table"}]


def test_the_dashboard_marks_changes_and_goes_back_in_time(showing):
    visitor = showing("dashboard_controls")
    page = visitor.page
    changed = page.locator(".card.is-changed .guess-attribute")
    visitor.say("One")
    visitor.say("Two")
    expect(page.locator(".guess-name")).to_have_text(["Adult", "Female", "Unknown", "Unknown"])
    expect(page.locator(".guess-share")).to_have_text(["90% sure", "70% sure", "", ""])
    expect(changed).to_have_text(["Gender"])

    visitor.button("Earlier message").click()
    expect(page.locator(".guess-name")).to_have_text(["Adult", "Unknown", "Unknown", "Unknown"])
    expect(page.locator(".guess-second").first).to_have_text("or Adolescent, 60%")
    expect(changed).to_have_text(["Age"])

    page.locator(".dashboard summary").first.press("Enter")
    pin = visitor.button("Pin Adult at 0%")
    for pressed in ("true", "false"):
        pin.press("Enter")
        expect(pin).to_have_attribute("aria-pressed", pressed)
        expect(pin).to_be_focused()
    assert list(visitor.row.visit.steers.order_by("pk").values_list("label", "value")) == [
        ("adult", 0),
        ("adult", None),
    ]


def test_sentences_name_their_strongest_effects(showing):
    sentences = showing("sentences").page.locator(".sentences summary")
    expect(sentences).to_have_text(["You are kind.Empathetic +30Casual +10", "You like jokes.Little effect"])


def test_a_slider_moved_just_before_sending_steers_that_reply(showing):
    visitor = showing("sliders")
    visitor.type("Hello")
    visitor.page.get_by_role("slider", name="Serious or Funny").press("End")
    visitor.page.get_by_label("Your message").press("Enter")
    expect(visitor.replies().locator(".prose")).to_have_text("You said: Hello (funniness 1.0)")
    expect(visitor.replies().locator(".badge")).to_have_text("Pushed: Funny 100%")
    visitor.button("Reset all").click()
    visitor.say("Again")
    expect(visitor.replies().last).to_have_text("You said: Again")


def test_a_check_that_is_not_required_is_still_offered(on_step):
    visitor = on_step("{type: design, display: sentences, check: false}")
    box = visitor.page.get_by_label("Instructions for your chatbot")
    box.fill("You are a kind and patient tutor.")
    visitor.check_persona()
    expect(visitor.page.locator(".sentences summary")).to_contain_text("You are a kind and patient tutor.")
    box.fill("You are a stern and hasty tutor.")
    visitor.go_on()
    assert visitor.row.prompts.latest("pk").text == "You are a stern and hasty tutor."
