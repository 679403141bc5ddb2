from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from analysis.models import Demographics, Export, ExportPart
from participants import erasure, gateway, versions
from participants.ethics import stored
from participants.models import Attempt, Identity, Participant, Study
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import Person

pytestmark = pytest.mark.django_db

NOT_ABOUT_PARTICIPANTS = {
    *(f"participants.{name}" for name in ("Pack", "PackFile", "Study", "Membership", "Version", "Upload")),
    *("participants.AuditEntry", "participants.Uptime", "analysis.Export", "analysis.AddedTest"),
}
STEPS = """
- {type: survey, name: first, items: [{name: group, type: choice, text: Which?, choices: [x, my_secret_group]}]}
- {type: avatar}
- {type: design, display: [sunburst, sentences]}
- {type: chat, display: [dashboard_controls], title: {by: arm, a: A, b: B}}
- {type: survey, name: last, items: [{name: story, type: text, text: Tell us.}]}
"""


def test_every_stored_field_is_described():
    labels = {model._meta.label for app in ("participants", "analysis") for model in apps.all_models[app].values()}
    assert labels - NOT_ABOUT_PARTICIPANTS == stored.records().keys(), "Update participants/ethics/stored.yaml"
    for label, record in stored.records().items():
        assert {field.name for field in stored.fields_of(label)} == record.fields.keys(), label


def everything_stored():
    return {model._meta.label: list(model.objects.values()) for model in apps.get_models()}


def test_withdrawal_leaves_just_what_the_protocol_says(make_study, model, owner):
    study = make_study(study_text(STEPS, "between: {arm: [a, b]}\nstratify: group"))
    person = Person(study).go_to("design", group="my_secret_group")
    person.call("prompt", text="You are my_secret prompt, and long enough.")
    person.go_to("chat")
    model.failures = ["error"]
    person.say("This is my_secret message.")
    person.call("pin", attribute="age", label="adult", to=100)
    person.call("events", events=[{"kind": "paste", "data": {"field": "my_secret"}}])
    person.finish(story="my_secret story")
    Demographics.objects.create(participant=person.row, values=[["Age", "my_secret age"]])
    export = Export.objects.create(study=study, user=owner, table="all", format="csv", status="done")
    ExportPart.objects.create(export=export, name="all.zip", content=b"my_secret")
    requests = list(Attempt.objects.values_list("request_id", flat=True))
    before = everything_stored()
    assert all(before[label] for label in stored.records()) and all(map(gateway.streams.request, requests))

    person.request("post", person.url + "withdraw")
    after = everything_stored()
    del after["participants.Version"]  # The file lists the choices.
    assert "my_secret" not in repr(after) and not any(map(gateway.streams.request, requests))
    for label, record in stored.records().items():
        assert bool(after[label]) == bool(record.kept), label
        for row in after[label]:
            erased = {row[field.name] for field in stored.fields_of(label) if not field.kept}
            assert erased <= {"", person.row.uid}, label

    assert Person(study, person.pid).step == "withdrawn"
    assert Person(study, person.pid, session="another").arrival.status_code == 403


def test_withdrawal_touches_nobody_else(make_study, model):
    study = make_study(study_text(CHAT + RATING))
    Person(study).finish()
    labels = [label for label, record in stored.records().items() if not record.kept]
    before = everything_stored()
    leaver = Person(study).finish()
    leaver.request("post", leaver.url + "withdraw")
    after = everything_stored()
    assert [after[label] for label in labels] == [before[label] for label in labels]


def test_a_later_version_cannot_keep_an_id_longer_than_was_promised(make_study, owner):
    Person(make_study(study_text(RATING, "recruitment: {retention_days: 10}"))).finish()
    study = make_study(study_text(RATING, "recruitment: {retention_days: 900}"))
    later = Person(study).finish()
    versions.stop(study, owner, Study.Status.CLOSED)
    for days, left in ((9, 2), (11, 1)):
        Study.objects.update(closed_at=timezone.now() - timedelta(days=days))
        erasure.forget_platform_ids()
        assert Identity.objects.count() == left
    assert Identity.objects.get().platform_id == later.pid


def test_the_mark_of_an_address_goes_after_an_hour_on_the_workers_timer(make_study):
    from studyplatform.celery import app

    Person(make_study(study_text(RATING)))
    Identity.objects.update(address_hash="mark")
    task = app.tasks[app.conf.beat_schedule["participants.forget_platform_ids"]["task"]]
    for minutes, mark in ((59, "mark"), (61, "")):
        Participant.objects.update(arrived_at=timezone.now() - timedelta(minutes=minutes))
        task()
        assert Identity.objects.get().address_hash == mark


@pytest.mark.parametrize(("top", "resources"), [("help: Call **555**.", "<strong>555"), ("", "findahelpline.com")])
def test_a_chat_page_links_to_help_even_if_the_study_gives_none(make_study, model, top, resources):
    page = Person(make_study(study_text(CHAT, top))).go_to("chat").text
    assert 'href="#help"' in page and resources in page.partition('<dialog id="help"')[2]
