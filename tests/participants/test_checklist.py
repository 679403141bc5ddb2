import pytest

from participants import versions
from participants.checklist import checklist
from participants.packs import register_pack
from tests.fakes import save_fake_pack
from tests.participants.studies import CHAT, RATING, study_text

pytestmark = pytest.mark.django_db


def points(study):
    return {point.name: point for point in checklist(study.latest_version).points}


def unready(study):
    return {name for name, point in points(study).items() if point.state != "ready"} - {"Postgres"}


def test_a_study_with_everything_in_place_is_ready(make_study, model, settings, postgres):
    settings.HTTPS = True
    top = "debrief: Thanks.\nhelp: Call us.\nrecruitment: {codes: {completed: DONE}}"
    found = points(make_study(study_text(CHAT, top), launch=False))
    names = ["Workers", "Pack", "Completion codes", "Consent", "Debrief", "Help", "Postgres", "HTTPS"]
    assert {name: point.state for name, point in found.items()} == dict.fromkeys(names, "ready")
    assert "Up to 192 people" in found["Workers"].detail


def test_the_starter_as_it_comes_needs_attention_and_may_still_launch(make_study, model):
    model.workers = []
    study = make_study("starter", launch=False)
    assert unready(study) == {"Workers", "Completion codes", "Consent", "Debrief", "Help", "HTTPS"}
    assert not checklist(study.latest_version).blocked


@pytest.mark.parametrize("name", versions.bundled_studies())
def test_an_example_consent_form_is_noticed(make_study, model, name):
    assert "Consent" in unready(make_study(name, launch=False))


def test_a_survey_needs_no_worker(make_study, model):
    model.workers = []
    assert unready(make_study(study_text(RATING, "recruitment: {source: anonymous}"))) == {"HTTPS"}


def test_two_exits_with_one_code_are_named(make_study, model):
    study = make_study(study_text(RATING, "recruitment: {codes: {completed: SAME, full: SAME, technical: OWN1}}"))
    assert points(study)["Completion codes"].detail.endswith("completed, full.")


def test_a_shown_trait_at_chance_blocks_and_comes_first(make_study, model, tmp_path):
    register_pack(save_fake_pack(tmp_path, "poor", at_chance=["toxicity"]))
    study = make_study(study_text("- {type: design, display: sunburst}", "pack: poor"), launch=False)
    found = checklist(study.latest_version)
    assert found.blocked and found.points[0].state == "blocked"
    assert "toxicity (0.02)" in points(study)["Pack"].detail
