"""Whatever a participant can be shown is in the study's own words."""

import html
import re

import pytest
from django.test import Client

from modelserver.manifest import read_manifest
from participants.models import Upload
from participants.protocol.words import PLACEHOLDER, default_words
from participants.views import pages
from tests.participants.studies import study_text
from tests.people import PROMPT, Person

STEPS = """
- {type: avatar, choices: [owl, moon.png]}
- type: survey
  items:
    - {name: a, type: multiple, text: Ж, choices: {a: Ж}, other: true, prefer_not: true}
    - {name: b, type: slider, text: Ж, required: false}
    - {name: c, type: text, text: Ж, min_length: 2}
    - {name: d, type: traits, text: Ж, about: design}
- {type: design, display: sunburst}
- {type: chat, revise: true, display: [dashboard_controls, sliders]}
"""


@pytest.fixture
def person(make_study, model, fake_pack, owner):
    """In a study where nothing is written in Latin letters."""
    keys = default_words(read_manifest(fake_pack)[0]) | {"avatar_moon.png": ""}
    words = "".join(
        f"\n  {key}: Ж{' '.join(found[0] for found in PLACEHOLDER.finditer(text))}" for key, text in keys.items()
    )
    text = study_text(STEPS, f"language: ru\nwords:{words}").replace("A study", "Ф").replace("Do you agree?", "Ж")
    Upload.objects.create(study=make_study(text, launch=False), name="moon.png", content=b"", content_type="image/png")
    return Person(make_study(text))


def latin(response):
    page = re.sub(r"(?s)<script.*?</script>", "", response.content.decode().replace(PROMPT, ""))
    labels = re.findall(r' (?:aria-label|placeholder|title|alt)="([^"]*)"', page)
    return re.findall("[A-Za-z]+", html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *labels])))


def test_every_step_and_its_errors(person):
    assert "Ж, Ж, Ж, Ж" in person.text
    for step in ("consent", "avatar", "survey", "design", "chat"):
        assert latin(person.go_to(step).page) == latin(person.submit()) == []
    assert person.call("message", text=None).json() == {"error": "Ж"}
    assert latin(person.request("get", f"{person.url}withdraw")) == []


def test_notices_which_do_not_name_the_study(person, monkeypatch):
    stranger = Client(enforce_csrf_checks=True)
    notices = [stranger.get(person.url), stranger.post(person.url), stranger.get(f"{person.url}withdraw")]
    notices.append(person.request("get", f"{person.url}files/none.png"))
    monkeypatch.delattr(pages, "frame")
    person.client.raise_request_exception = False
    notices.append(person.request("get", person.url))
    assert [notice.status_code for notice in notices] == [403, 403, 403, 404, 500]
    for notice in notices:
        assert latin(notice) == []
        assert "Ф" not in notice.content.decode()
