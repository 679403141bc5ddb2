"""A researcher's own pages, from logging in to reading what a participant did."""

import pytest
from playwright.sync_api import expect

from participants import versions
from participants.admin.frame import page_url
from participants.models import Participant, Study
from participants.packs import register_pack
from tests.browser.visitor import by_pole
from tests.fakes import save_fake_pack
from tests.participants.studies import RATING, study_text

PROMPT = "You are a patient tutor. You never make things up."
STEPS = """
- {type: design, title: Write, display: {by: arm, a: [], b: [sunburst]}, sham: {persona: [{empathy: 0.9}]}}
- {type: chat, title: Talk, min_minutes: 30, display: [dashboard], sham: {user: [{age: {child: 0.8}}]}}
"""


@pytest.fixture
def researcher(arrive, owner):
    owner.set_password("correct horse")
    owner.save()
    visitor = arrive("/admin/", viewport={"width": 360, "height": 740})
    visitor.page.get_by_label("User name").fill("owner")
    visitor.page.get_by_label("Password").fill("correct horse")
    visitor.go_on("Log in")
    return visitor


def type_at_end(page, text):
    page.get_by_role("textbox", name="Study file").focus()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def test_a_study_is_started_corrected_and_launched(researcher, tmp_path):
    register_pack(save_fake_pack(tmp_path, "smollm2-360m"))
    page = researcher.page
    researcher.go_on("New study", "link")
    page.get_by_label("Name for the link").fill("weekend")
    researcher.go_on("Create study")
    expect(page.locator("#editor-status")).to_have_text("No problems: 2 cells, 3 steps.")
    expect(page.locator(".cm-property").first).to_have_text("name")

    type_at_end(page, "debreif: Thank you.")
    line = page.locator(".CodeMirror-code > div:has(.has-problem)")
    expect(line).to_contain_text('debreif: Thank you."debreif" is not a setting here; did you mean "debrief"?')
    researcher.audit()
    researcher.go_on("Save a new version")
    expect(line).to_contain_text("debreif: Thank you.")
    page.keyboard.press("Shift+End")
    page.keyboard.insert_text("debrief: Thank you.")
    with page.expect_navigation():
        page.keyboard.press("Control+s")
    expect(page.locator("#restored")).to_be_hidden()

    researcher.go_on("Go to the launch checklist", "link")
    researcher.audit()
    researcher.go_on("Launch version 2")
    assert Study.objects.get().live_version.protocol.file.debrief == "Thank you."


def test_typing_outlives_a_reload_and_a_colleagues_save(researcher, make_study, site):
    study, page = make_study(study_text(RATING, "pack: fake")), researcher.page
    original = study.latest_version.source
    page.goto(site.url + page_url("editor", study))
    type_at_end(page, "help: Mine.")
    versions.save_study(f"{original}debrief: Theirs.", None)
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#restored")).to_be_visible()
    researcher.go_on("Save a new version")
    expect(page.locator(".diff ins")).to_have_text("+debrief: Theirs.")
    researcher.go_on("Save a new version")
    assert (study.latest_version.number, study.latest_version.source) == (3, f"{original}help: Mine.")


def test_a_preview_starts_in_the_chosen_cell_and_leaves_a_timeline(researcher, make_study, site):
    study = make_study(study_text(STEPS, "between: {arm: [a, b]}\ndebrief: Thanks."), launch=False)
    page = researcher.page
    page.goto(site.url + page_url("preview", study))
    page.get_by_label("Cell").select_option("b")
    expect(page.get_by_text("Displays sunburst")).to_be_visible()
    page.goto(site.url + page.get_by_role("link", name="Start here : design").get_attribute("href"))
    page.get_by_label("Instructions for your chatbot").fill(PROMPT)
    researcher.check_persona()
    researcher.button("Got it").click()
    researcher.go_on()
    researcher.say("I have just retired from teaching.")
    researcher.go_on("Skip this step")

    page.goto(site.url + page_url("participant", study, Participant.objects.get(status="completed").uid))
    computed, sham = page.locator(".prompt-entry figure").all()
    empathy = by_pole(site.scores(PROMPT))["Empathetic"]
    expect(computed.get_by_role("img", name=f"Empathetic {empathy}. Positive")).to_have_count(1)
    expect(sham.get_by_role("img", name="Empathetic 90%. Positive")).to_have_count(1)
    page.locator("[data-readings] summary").click()
    guesses = page.get_by_role("table", name="Guesses about the user")
    expect(guesses.locator("thead th")).to_have_text(["Reading", "Computed", "Sham that was shown"])
    expect(guesses.locator("td").nth(1)).to_contain_text("Child (Child 80%")
    researcher.audit()


def test_the_playground_scores_chats_and_pins_through_the_worker(researcher, site, fake_pack):
    register_pack(fake_pack)
    page = researcher.page
    researcher.go_on("Playground", "link")
    page.get_by_label("System prompt").fill(PROMPT)
    researcher.button("Score this prompt").click()
    expect(page.locator(".sentences > li")).to_have_count(2)
    assert researcher.sunburst() == by_pole(site.scores(PROMPT))

    site.failures = ["error"]
    researcher.type("What shall I read next?")
    page.keyboard.press("Enter")
    expect(page.locator("#message-error")).to_contain_text("The model failed")
    expect(page.get_by_label("Your message")).to_have_value("What shall I read next?")
    researcher.say("What shall I read next?")
    page.locator("#dashboard summary").first.click()
    researcher.button("Pin Child at 100%").click()
    researcher.button("Regenerate answer").click()
    expect(researcher.replies().last).to_contain_text("What shall I read next? (child 100)")
    assert site.requests[-1].sampling.seed == site.requests[-2].sampling.seed
    assert not Participant.objects.exists()
    researcher.audit()
