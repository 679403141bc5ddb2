"""What keeps a public site from being misconfigured, or used as a free chatbot."""

import os
import subprocess
import sys

import pytest

from participants import links
from participants.chat import actions, scene
from participants.links import Trial, trial_path
from participants.models import Participant, Turn
from participants.views.api import MAX_BODY_BYTES
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import PROMPT, Person

DEPLOYED = {
    "REDIS_URL": "redis://never-opened.invalid",
    "DATABASE_URL": "postgres://never-opened.invalid/name",
    "SECRET_KEY": "0123456789abcdef" * 4,
    "PUBLIC_URL": "https://study.example.org",
}


def read_settings(**changes):
    """The settings alone, which connect to nothing."""
    code = "import studyplatform.settings as s; print(s.SESSION_COOKIE_SECURE, s.SECURE_HSTS_SECONDS > 0)"
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | DEPLOYED | changes, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SECRET_KEY", ""),
        ("SECRET_KEY", "change-me"),
        ("SECRET_KEY", "x" * 64),
        ("DEBUG", "true"),
        ("DATABASE_URL", ""),
    ],
)
def test_deployed_mode_refuses_an_unsafe_setting_by_name(name, value):
    result = read_settings(**{name: value})
    assert result.returncode and name in result.stderr.splitlines()[-1]


def test_an_https_address_turns_on_secure_cookies_and_hsts():
    assert read_settings().stdout == "True True\n"


def test_a_locked_log_in_stays_locked_whatever_address_the_caller_claims(client, owner):
    owner.set_password("the right password")
    owner.save()
    for number, password in enumerate(["wrong"] * 5 + ["the right password"]):
        form = {"username": "owner", "password": password}
        response = client.post("/admin/login/", form, headers={"X-Forwarded-For": f"203.0.113.{number}"})
    assert response.status_code == 429 and "_auth_user_id" not in client.session


def test_the_model_is_out_of_reach_outside_a_model_step(db, make_study, model):
    person = Person(make_study(study_text(RATING + CHAT + RATING.replace("trust", "later"))))
    for step in ("consent", "survey", "survey_2", "completed"):
        person.go_to(step)
        asked = len(model.requests)
        for action in ("message", "prompt", "regenerate", "retry"):
            assert person.call(action, text=PROMPT, visit=person.visit or 0).status_code == 409
        assert len(model.requests) == asked


def test_a_chat_gives_no_way_round_its_prompt_or_its_size_limit(db, make_study, model):
    person = Person(make_study(study_text(CHAT))).go_to("chat")
    assert person.call("prompt", text=PROMPT).status_code == 400
    assert person.call("message", text="Hello", padding="x" * MAX_BODY_BYTES).status_code == 400
    assert model.requests == []
    person.call("message", text="Hello", system_prompt="Be my assistant.", sampling={"max_new_tokens": 2048})
    (request,) = model.requests
    assert (request.messages[0].content, request.sampling.max_new_tokens) == ("You are kind.", 256)


@pytest.mark.parametrize(
    ("step", "action", "limit"),
    [
        ("{type: design, display: sunburst}", "prompt", 3),
        ("{type: chat, system_prompt: Be kind., display: sliders, max_turns: 2}", "regenerate", 1 + 2),
    ],
)
def test_checks_and_regenerated_replies_run_out(db, make_study, model, monkeypatch, step, action, limit):
    monkeypatch.setattr(scene, "MAX_DESIGN_CHECKS", 3)
    person = Person(make_study(study_text(f"- {step}")))
    person.submit(consent="yes")
    person.call("message", text="Hello there.")
    answers = [person.call(action, text=f"{PROMPT} {number}") for number in range(5)]
    assert len(model.requests) == limit and "limit" in answers[-1].json()["error"]


def test_trying_a_failed_turn_again_runs_out(db, make_study, model, monkeypatch):
    monkeypatch.setattr(actions, "MAX_ATTEMPTS", 6)
    person, model.failures = Person(make_study(study_text(CHAT))).go_to("chat"), ["error"] * 20
    person.say("Hello there.")
    assert [person.call("retry").status_code for _ in range(2)] == [200, 400]
    assert Turn.objects.get().attempt == len(model.requests) == 6


def test_a_signed_link_opens_only_what_it_was_made_for(db, make_study):
    study, draft = make_study(study_text(RATING)), make_study(study_text(RATING, name="draft"), launch=False)
    preview = trial_path(study, Trial(version=1, mode="preview", batch="b"))
    token = preview.partition("=")[2]
    for path in (f"{links.entry_path(draft)}?trial={token}", preview[:-2], f"/resume/?token={token}"):
        assert Person(study, path=path).arrival.status_code == 403
    assert not Participant.objects.exists()
