"""A participant who takes a study in Chromium."""

from datetime import timedelta
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from django.db.models import F
from playwright.sync_api import expect

from participants.links import Trial, entry_path, trial_path
from participants.models import Participant
from tests.fakes import POLES

EVERYTHING = Path(__file__).with_name("everything.yaml").read_text(encoding="utf-8")
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {
    "viewport": {"width": 320, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36",
}
# Preloading would copy the styles of shadow roots inline, which the pages' policy refuses.
AXE = {"preload": False, "resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def prolific_link(study, pid="a" * 24):
    return f"{entry_path(study)}?PROLIFIC_PID={pid}&STUDY_ID=study&SESSION_ID=session"


def preview_link(study, **trial):
    return trial_path(study, Trial(version=study.latest_version.number, mode="preview", batch="browser", **trial))


class Visitor:
    def __init__(self, browser, origin, **device):
        self.page = browser.new_context(**{**DESKTOP, "reduced_motion": "reduce", **device}).new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda sent: sent.url.startswith(origin) or self.faults.append(sent.url))

    @property
    def row(self):
        return Participant.objects.with_position().get(uid=self.page.url.split("/")[4])

    def answers(self):
        return {answer.column: answer.missing or answer.value for answer in self.row.answers.order_by("pk")}

    def events(self, kind):
        return list(self.row.events.filter(kind=kind).order_by("pk").values_list("data", flat=True))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def sees(self, heading):
        expect(self.page.locator("h1")).to_have_text(heading)

    def go_on(self, name="Continue", role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name, exact=True).click()

    def consent(self):
        self.page.get_by_label("I agree to take part").check()
        self.go_on()

    def check_persona(self):
        self.button("Check persona").click()
        expect(self.page.locator("#check-note")).to_have_text("This persona has been checked.")

    def type(self, text):
        expect(self.button("Send")).to_be_enabled()
        self.page.get_by_label("Your message").fill(text)

    def say(self, text):
        """Send a message and wait for the whole reply."""
        self.type(text)
        answered = self.replies().count()
        self.page.keyboard.press("Enter")
        expect(self.replies()).to_have_count(answered + 1)

    def replies(self):
        return self.page.locator(".reply[data-status=done]")

    def fill_survey(self):
        """The last point or choice, the high end of each slider, and a sentence in each box that needs one."""
        for question in self.page.locator(".question:not(:has(.optional))").all():
            if (slider := question.get_by_role("slider")).count():
                slider.press("End")
            elif (radios := question.locator("[type=radio]:not([data-exclusive], [value=other])")).count():
                radios.last.press("Space")
            else:
                question.get_by_role("textbox").fill("It was easier than I had expected, and I enjoyed doing it.")

    def audit(self):
        """The page passes axe, and needs no sideways scrolling."""
        results = Axe().run(self.page, options=AXE)
        assert [(v["id"], [node["target"] for node in v["nodes"]]) for v in results.response["violations"]] == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def let_time_pass(self, tell=True, **time):
        """On the server. The page hears of it when it next asks, which coming online makes it do."""
        passed = timedelta(**time)
        self.row.visits.filter(ended_at=None).update(
            started_at=F("started_at") - passed, deadline=F("deadline") - passed
        )
        if tell:
            self.page.evaluate("dispatchEvent(new Event('online'))")

    def sunburst(self):
        """Each pole's percentage as a screen reader hears it, clockwise from the top."""
        expect(self.page.locator(".sunburst svg")).to_be_visible()
        labels = self.page.locator(".sunburst-wedge").evaluate_all("wedges => wedges.map(wedge => wedge.ariaLabel)")
        return dict(label.split(".")[0].split() for label in labels)


def by_pole(scores):
    return {
        pole: f"{max(0, sign * scores[trait]):.0%}"
        for trait, (high, low, _) in POLES.items()
        for pole, sign in ((high, 1), (low, -1))
    }
