from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.population import populate
from participants.admin.frame import page_url
from participants.links import Trial, trial_path
from participants.models import Attempt, Participant, Turn
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import Person

pytestmark = pytest.mark.django_db
ARMS = "between: {arm: [a, b]}\nreadings: [persona, user]\ndebrief: Thanks."


@pytest.fixture
def look(client, owner):
    client.force_login(owner)
    return lambda study: client.get(page_url("monitor", study))


def unseen_for(person, **time):
    Participant.objects.filter(pk=person.row.pk).update(seen_at=timezone.now() - timedelta(**time))


def test_people_are_counted_once_where_they_are_and_where_they_left(make_study, model, look):
    study = make_study(study_text(CHAT + RATING, ARMS))
    Person(study).finish()
    Person(study).submit(consent="no")
    Person(study).go_to("chat")
    unseen_for(Person(study).go_to("survey"), minutes=10)
    unseen_for(idle := Person(study).go_to("survey"), minutes=31)
    gone = Person(study).go_to("chat")
    gone.request("post", gone.url + "withdraw")
    Person(study, path=trial_path(study, Trial(version=1, mode="preview", batch="p"))).go_to("survey")
    model.workers = []
    Person(study)
    unseen_for(Person(study), minutes=1)

    page = look(study)
    assert page.context["totals"] == {"waiting": 1, "here": 1, "away": 1, "completed": 1, "lost": 4}
    assert page.context["whereabouts"] == [("consent", [0, 0]), ("chat", [1, 0]), ("survey", [0, 1])]
    dropout = page.context["dropout"]

    def only(cell):
        return [int(cell == other) for other in dropout.cells]

    assert dropout.cells == ["a", "b", None]
    in_chat, in_survey = only(gone.row.place.cell), only(idle.row.place.cell)
    assert dropout.by_step == [("", only(None)), ("consent", only(None)), ("chat", in_chat), ("survey", in_survey)]
    assert [(name, sum(counts)) for name, counts in dropout.by_reason] == [
        ("idle", 2),
        ("no_consent", 1),
        ("withdrawn", 1),
    ]
    assert sum(everyone for _, everyone in dropout.shares) == 8
    assert "Intake has paused itself. No model worker" in page.text


def test_failures_missing_readings_and_times_go_to_their_arm(make_study, model, look):
    study = make_study(study_text(CHAT, ARMS))
    lucky, unlucky = Person(study).go_to("chat"), Person(study).go_to("chat")
    for seconds in (3, 1, 20):
        lucky.say("A secret of mine.")
        turn = Turn.objects.latest("pk")
        turn.attempts.update(first_token_seconds=seconds / 10, ended_at=turn.at + timedelta(seconds=seconds))
    model.failures = ["out_of_memory"] * 3
    unlucky.say("Hello there.")

    page = look(study)
    arms = {cell: arm for cell, _, arm in page.context["arms"]}
    good, bad = arms[lucky.row.place.cell], arms[unlucky.row.place.cell]
    assert (good.requests, good.failed_attempts, good.first_token, good.reply) == (4, 0, (0.3, 2), (3, 20))
    assert (bad.requests, bad.failed_attempts, bad.failed_requests, bad.missing_readings) == (2, 3, 1, 2)
    assert bad.reply == () and "out of memory (3)" in page.text and "secret" not in page.text

    unlucky.call("retry")
    bad = next(arm for cell, _, arm in look(study).context["arms"] if cell == unlucky.row.place.cell)
    assert (bad.failed_attempts, bad.failed_requests, bad.missing_readings) == (3, 0, 0)


def test_a_request_that_nothing_sweeps_up_is_called_out(make_study, model, look):
    study = make_study(study_text(CHAT))
    person, model.held = Person(study).go_to("chat"), []
    person.say("Hello there.")
    assert look(study).context["queue"]["length"] == 1 and "general worker" not in look(study).text
    Turn.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    assert "general worker" in look(study).text


def test_steps_and_cells_of_an_earlier_version_stay_in_view(make_study, model, look):
    study = make_study(study_text(CHAT, ARMS))
    unseen_for(Person(study).go_to("chat"), hours=1)
    dropout = look(make_study(study_text(RATING))).context["dropout"]
    assert dropout.cells[0] == "all" and dropout.by_step == [("chat", [0, 1])]


def test_queries_do_not_grow_with_the_study(make_study, model, look):
    study, counts = make_study("talktuner"), []
    for people in (3, 20):
        populate(study, people, turns=3, leaving=0.3)
        Attempt.objects.filter(number=1, turn__number=1).update(outcome="timeout")
        Turn.objects.filter(number=1).update(status=Turn.FAILED)
        with CaptureQueriesContext(connection) as queries:
            assert look(study).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]
