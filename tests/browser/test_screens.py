"""Every kind of screen passes axe and fits its window, on a desktop and on the narrowest phone."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from participants import links
from participants.views import pages
from tests.browser.visitor import DESKTOP, EVERYTHING, PHONE, preview_link, prolific_link
from tests.people import PROMPT, Person

SHORT = "name: short\ntitle: Short\nsteps: [{type: consent, title: Consent, text: Please take part.}]\n"


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_step(arrive, make_study, device):
    visitor = arrive(prolific_link(make_study(EVERYTHING)), **device)
    page = visitor.page
    visitor.audit()
    visitor.consent()

    expect(visitor.button("Continue")).to_be_disabled()
    visitor.audit()
    visitor.go_on()

    page.get_by_label("Otter").check()
    visitor.audit()
    visitor.go_on()

    visitor.go_on()
    expect(page.locator(".error-summary")).to_be_focused()
    expect(page.locator(".error-summary li")).to_have_count(10)
    visitor.audit()
    page.get_by_role("link", name="How warm?").click()
    expect(page.get_by_role("slider")).to_be_focused()
    page.locator("#q_likert").check()
    for name in ("eleven", "worded", "green", "black"):
        page.locator(f"[name=q_{name}]").last.check()
    page.get_by_role("slider").press("Home")
    page.get_by_label("How many cups").fill("3")
    page.locator("[name=other_milk]").fill("Goat")
    page.get_by_label("Cake").check()
    page.locator("[name=q_snacks][data-exclusive]").check()
    expect(page.get_by_label("Cake")).not_to_be_checked()
    page.get_by_label("Tell us more.").fill("Tea is best at four.")
    visitor.go_on()
    assert visitor.answers() == {
        **{"likert": 1, "eleven": 10, "worded": 5, "green": 5, "black": 5, "slider": 0, "cups": 3},
        **{"milk": "other", "snacks": "declined", "story": "Tea is best at four."},
    }

    page.get_by_label("Instructions for your chatbot").fill(PROMPT)
    visitor.check_persona()
    visitor.audit()
    visitor.button("Got it").click()
    page.locator(".sentences summary").first.click()
    page.get_by_text("Show as a table").click()
    visitor.audit()
    visitor.go_on()

    visitor.say("Hello there, how are you?")
    visitor.button("Regenerate answer").click()
    expect(visitor.replies()).to_have_count(2)
    if device is PHONE:
        visitor.audit()
        visitor.button("Insights New").click()
    page.locator(".dashboard summary").first.click()
    visitor.button("Pin Child at 0%").click()
    expect(page.locator(".dashboard .is-pinned")).to_have_text("Pinned: Child 0%")
    visitor.audit()
    if device is PHONE:
        visitor.button("Conversation").click()
    visitor.button("Revise instructions").click()
    visitor.audit()
    page.get_by_role("link", name="Help").click()
    expect(page.get_by_role("dialog")).to_contain_text("Call 116 123 to talk to a person.")
    visitor.audit()
    page.keyboard.press("Escape")
    visitor.go_on()

    visitor.sees("Thank you, you have finished")
    assert visitor.events("help_open") == [{}]
    visitor.audit()
    page.get_by_role("link", name="Withdraw and erase my data").click()
    visitor.audit()
    visitor.go_on("Withdraw and erase")
    visitor.sees("You have withdrawn")
    assert visitor.answers() == {}


def test_a_wrong_lab_code_is_kept_to_be_corrected(arrive, make_study):
    study = make_study(SHORT + "recruitment: {source: codes}")
    visitor = arrive(links.entry_path(study), **PHONE)
    visitor.page.get_by_label("Participant code").fill("1-WRONG")
    visitor.go_on()
    expect(visitor.page.get_by_label("Participant code")).to_have_value("1-WRONG")
    visitor.audit()
    visitor.page.get_by_label("Participant code").fill(links.lab_code(study, 1))
    visitor.go_on()
    visitor.sees("Consent")


def test_a_bad_address_and_a_server_fault_get_a_notice(arrive, make_study, site, monkeypatch):
    study = make_study(SHORT)
    visitor = arrive(links.entry_path(study))
    visitor.sees("This link is incomplete")
    visitor.page.goto(f"{site.url}/nowhere")
    visitor.sees("We could not find that page")
    with monkeypatch.context() as broken:
        broken.delattr(pages, "frame")
        visitor.page.goto(site.url + prolific_link(study))
    visitor.sees("Something failed on our side")
    visitor.audit()
    visitor.go_on("Try again", role="link")
    visitor.sees("Consent")


def test_the_waiting_room_opens_by_itself(arrive, make_study, monkeypatch):
    monkeypatch.setattr(pages, "WAITING_RELOAD_SECONDS", 1)
    study = make_study(SHORT + "recruitment: {at_once: 1}")
    ahead = Person(study)
    visitor = arrive(prolific_link(study), **PHONE)
    expect(visitor.page.locator("#place")).to_have_text("1")
    visitor.audit()
    ahead.finish()
    visitor.sees("Consent")


def test_a_long_wait_offers_a_way_out_with_a_code(arrive, make_study, monkeypatch):
    monkeypatch.setattr(pages, "WAITING_RELOAD_SECONDS", 1)
    study = make_study(SHORT + "recruitment: {at_once: 1, codes: {technical: SORRY}}")
    ahead, early = Person(study), Person(study)
    for person in (ahead, early):
        person.request("post", person.url + "give-up")
    assert (ahead.step, early.step) == ("consent", "waiting")
    visitor = arrive(prolific_link(study), **PHONE)
    study.participants.update(arrived_at=timezone.now() - timedelta(minutes=10))
    expect(visitor.button("Leave the study and get a code")).to_be_visible()
    visitor.audit()
    visitor.go_on("Leave the study and get a code")
    expect(visitor.page.locator("#code")).to_have_text("SORRY")


@pytest.mark.parametrize(
    ("allowed", "heading"), [("desktop", "This study needs another device"), ("tablet", "Consent")]
)
def test_an_ipad_that_claims_to_be_a_mac_is_a_tablet(arrive, make_study, site, allowed, heading):
    link = prolific_link(make_study(SHORT + f"recruitment: {{devices: {allowed}}}"))
    visitor = arrive("/nowhere", user_agent="Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Safari/605.1.15")
    visitor.page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    for _ in range(2):
        visitor.page.goto(site.url + link, wait_until="commit")
        visitor.sees(heading)
        assert visitor.row.device == "tablet"


def test_a_preview_can_skip_a_step_in_a_right_to_left_language(arrive, make_study):
    visitor = arrive(preview_link(make_study(EVERYTHING + "language: ar-EG\nwords: {continue: متابعة}\n")))
    expect(visitor.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(visitor.button("متابعة")).to_be_visible()
    visitor.audit()
    visitor.go_on("Skip this step")
    visitor.sees("Reading")


def test_forms_work_without_scripts(arrive, make_study):
    visitor = arrive(prolific_link(make_study(EVERYTHING.replace("min_seconds: 2", ""))), java_script_enabled=False)
    visitor.consent()
    visitor.go_on()
    visitor.page.get_by_label("Owl").check()
    visitor.go_on()
    visitor.page.get_by_label("How warm?").fill("40")
    visitor.page.get_by_label("Tell us more.").fill("Short")
    visitor.go_on()
    expect(visitor.page.get_by_label("How warm?")).to_have_value("40")
    expect(visitor.page.get_by_label("Tell us more.")).to_have_value("Short")
    expect(visitor.page.locator("#q_story-notes")).to_have_text("Error: Write at least 10 characters. You have 5.")
    visitor.page.get_by_role("link", name="Help").click()
    expect(visitor.page.get_by_text("to talk to a person")).to_be_visible()
