import pytest
from bs4 import BeautifulSoup

from participants import links, versions
from participants.admin.frame import page_url
from participants.ethics.screens import Screens
from participants.links import Trial, trial_path
from participants.models import Participant
from tests.participants.studies import study_text
from tests.people import Person

pytestmark = pytest.mark.django_db


def words_of(html):
    return BeautifulSoup(html, "html.parser").get_text(" ").split()


@pytest.mark.parametrize("name", versions.bundled_studies())
def test_each_screen_reads_as_the_participants_page_does(make_study, model, name):
    study = make_study(name)
    screens = Screens(study.live_version, "/images/")
    compared = set()
    for cell, route in screens.routes():
        for key, number in route:
            if number not in compared:
                compared.add(number)
                trial = Trial(version=1, mode="preview", batch="b", cell=cell, step=key)
                real = Person(study, path=trial_path(study, trial)).text.partition("<main")[2].partition("</main>")[0]
                screen = screens.all[number - 1]
                if "[The instructions" not in screen.html and not any("only if" in note for note in screen.notes):
                    assert sorted(words_of(f"<p {real}")) == sorted(words_of(screen.html)), key
    assert len(compared) >= len(study.live_version.protocol.outline.slots)


def test_the_protocol_tells_what_each_arm_sees_and_what_it_does_not(make_study, as_owner):
    steps = """
    - {type: page, text: {by: arm, a: "Alpha ![x](x.png)", otherwise: "<b>Other</b>"}}
    - type: chat
      when: {arm: c}
      system_prompt: A hidden order.
      display: sunburst
      sham: {persona: [{empathy: 0.9}]}
    - type: survey
      items: [{name: age, type: number, text: Age?, check: screening, accept: {min: 18}, when: {arm: {not: b}}}]
    """
    study = make_study(study_text(steps, "between: {arm: [a, b, c]}\ndebrief: We made it up."), launch=False)
    page = as_owner.get(page_url("protocol", study))
    assert dict(page.context["screens"].routes()) == {
        "a": [("consent", 1), ("page", 2), ("survey", 5)],
        "b": [("consent", 1), ("page", 3), ("survey", 5)],
        "c": [("consent", 1), ("page", 3), ("chat", 4), ("survey", 5)],
    }
    for expected in (
        "shown when arm is b; or arm is c.",
        "&lt;b&gt;Other",
        f'src="{page_url("image", study, "x.png")}"',
        "does not see: “A hidden order.”",
        "asked only if arm is anything but b.",
        "passed by at least 18. Failing it ends the study.",
        "We made it up.",
        "A random pseudonym",
    ):
        assert expected in page.text
    assert page.context["displays"][4]["persona"][0]["empathy"] == 0.9
    assert links.completion_code(study.latest_version, "completed") not in page.text
    assert not Participant.objects.exists()


def test_an_earlier_version_can_still_be_printed(make_study, as_owner):
    make_study(study_text("- {type: page, text: Earlier words}"))
    study = make_study(study_text("- {type: page, text: Later words}"))
    assert "Later words" in as_owner.get(page_url("protocol", study)).text
    assert "Earlier words" in as_owner.get(page_url("version_protocol", study, 1)).text


def test_a_factor_that_changes_nothing_is_left_out_of_a_screens_conditions(make_study):
    step = "- {type: page, text: {by: tone, warm: Same, brisk: {by: size, big: Other, otherwise: Same}}}"
    study = make_study(study_text(step, "between: {tone: [warm, brisk], size: [small, medium, big]}"))
    same, other = Screens(study.live_version, "").all[1:3]
    assert same.seen_when == ["size is small", "size is medium", "tone is warm and size is big"]
    assert other.seen_when == ["tone is brisk and size is big"]
