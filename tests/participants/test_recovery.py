from datetime import timedelta

import pytest
from django.test import TestCase
from django.utils import timezone

from modelserver.contracts import Finished, Pulse, Token
from participants import erasure, gateway, links, outages, versions
from participants.chat import attempts
from participants.models import Answer, Attempt, Event, Identity, Prompt, Reading, Study, Turn, Uptime, Visit
from tests.participants.studies import RATING, study_text
from tests.people import PROMPT, Person

CHAT = "- {type: chat, system_prompt: You are kind., max_minutes: 5, display: dashboard}\n"


@pytest.fixture
def study(make_study, model):
    return make_study(study_text(RATING + CHAT, "debrief: Here is what we studied."))


@pytest.fixture
def person(study):
    return Person(study).go_to("chat")


def sweep(after_seconds=20):
    passed = timezone.now() - timedelta(seconds=after_seconds)
    Turn.objects.update(deadline=passed)
    Attempt.objects.filter(outcome="").update(started_at=passed)
    with TestCase.captureOnCommitCallbacks(execute=True):
        attempts.recover()


def outcomes():
    return list(Attempt.objects.order_by("pk").values_list("outcome", "interrupted_text"))


def test_a_failed_attempt_keeps_its_text_out_of_the_history(person, model):
    model.failures = ["error"]
    person.say("One")
    person.say("Two")
    assert outcomes() == [("error", "You"), ("done", ""), ("done", "")]
    assert [message.content for message in model.requests[-1].messages[1:]] == ["One", "You said: One", "Two"]


@pytest.mark.parametrize("fault", ["hangs", "fails", "returns nothing"])
def test_a_broken_model_ends_in_a_technical_exit_and_pauses_intake(study, person, model, fault):
    assert person.submit(action="leave").status_code == 400
    if fault == "hangs":
        model.held = []
    model.failures = ["error"] * 3 if fault == "fails" else []
    if fault == "returns nothing":
        reply = model._reply
        model._reply = lambda request: (event for event in reply(request) if not isinstance(event, Token))
    person.say("Hello")
    for _ in range(3):
        sweep()
    turn, state = Turn.objects.get(), person.state()
    assert (turn.attempt, turn.failure) == (3, {"hangs": "timeout", "fails": "error"}.get(fault, "empty"))
    assert (turn.reply, Reading.objects.count(), state["failed"], state["can"]["leave"]) == ("", 0, True, True)
    assert Person(study).step == "waiting"
    person.submit(action="leave")
    assert links.completion_code(study.live_version, "technical") in person.text
    assert "Here is what we studied." in person.text


def test_trying_again_can_succeed_and_reopens_intake(study, person, model):
    model.failures = ["error"] * 3
    person.say("Hello")
    person.call("retry")
    assert (Turn.objects.get().reply, Person(study).step) == ("You said: Hello", "consent")


def test_only_the_current_attempt_can_commit(person, model):
    model.held = []
    person.say("Hello")
    sweep()
    late, current = model.held
    assert not gateway.streams.publish(late.id, Token(text="Stale"))
    gateway.streams.open(late)
    gateway.streams.publish(late.id, Finished())
    attempts.settle(late.id)
    assert Turn.objects.get().status == "pending"
    model.answer(current)
    attempts.settle(current.id)
    assert (outcomes(), Reading.objects.count()) == ([("timeout", ""), ("done", "")], 1)


def test_a_stream_that_redis_has_lost_is_replaced_before_its_deadline(person, model):
    model.held = []
    person.say("Hello")
    gateway.streams.delete(lost := model.held[0].id)
    attempts.settle(lost)
    assert outcomes() == [("", "")], "it may not have been dispatched yet"
    Attempt.objects.update(started_at=timezone.now() - timedelta(seconds=4))
    attempts.settle(lost, "You")
    assert outcomes() == [("timeout", "You"), ("", "")]


def test_a_slow_worker_keeps_its_turn_and_a_lost_store_task_is_made_up_for(person, model):
    model.held = []
    person.say("Hello")
    (request,) = model.held
    gateway.streams.publish(request.id, Pulse())
    sweep()
    for event in model.submit(request):
        gateway.streams.publish(request.id, event)
    Turn.objects.update(deadline=timezone.now())
    assert (person.state()["pending"], outcomes()) == ([], [("done", "")])


def test_lost_time_goes_back_on_the_clock_once_and_up_to_a_cap(person, model):
    model.held = []
    person.say("Hello")
    person.wait(seconds=100)
    deadline = person.row.visit.deadline
    sweep(after_seconds=40)
    Uptime.objects.create(pk=1, at=timezone.now() - timedelta(seconds=30))
    outages.tick()
    assert (person.row.visit.deadline - deadline).total_seconds() == pytest.approx(40, abs=5)
    Visit.objects.update(credited_until=None, started_at=timezone.now() - timedelta(hours=1))
    Uptime.objects.update(at=timezone.now() - timedelta(minutes=30))
    outages.tick()
    assert person.row.visit.credited_seconds == pytest.approx(300)


def test_a_failed_score_that_nobody_sees_is_missing_and_holds_nobody_up(make_study, model):
    study = make_study(study_text("- {type: design, display: definitions}\n" + RATING, "readings: persona"))
    person = Person(study).go_to("design")
    model.failures = ["out_of_memory"] * 3
    person.call("prompt", text=PROMPT)
    assert person.submit(text=PROMPT).status_code == 303
    assert (Turn.objects.get().failure, Reading.objects.count()) == ("out_of_memory", 0)


def test_withdrawing_during_a_reply_stores_nothing_of_it(study, person, model):
    person.say("Something private")
    model.held = []
    person.say("Something more")
    person.request("post", f"{person.url}withdraw")
    model.release()
    person.call("events", events=[{"kind": "help_open"}])
    assert [kind.objects.count() for kind in (Answer, Prompt, Turn, Attempt, Reading, Event, Visit)] == [0] * 7
    assert [gateway.streams.request(request.id) for request in model.requests] == [None, None]
    again = Person(study, person.pid)
    assert (again.step, again.row.step, again.row.place.cell) == ("withdrawn", "chat", "all")
    assert "Here is what we studied." in again.text


def test_withdrawing_after_finishing_keeps_the_completion_code(study, person):
    person.finish().request("post", f"{person.url}withdraw")
    assert links.completion_code(study.live_version, "completed") in person.reload().content.decode()
    assert Answer.objects.count() == 0


@pytest.mark.parametrize(("arrived", "tended", "status"), [(91, 91, "closed"), (89, 91, "open"), (91, 89, "open")])
def test_a_forgotten_study_closes_by_itself(study, person, arrived, tended, status):
    study.participants.update(arrived_at=timezone.now() - timedelta(days=arrived))
    study.audit.update(at=timezone.now() - timedelta(days=tended))
    erasure.forget_platform_ids()
    assert (Study.objects.get().status, Identity.objects.count()) == (status, 1)


def test_retention_removes_platform_ids_and_keeps_the_data(study, person):
    versions.stop(study, None, Study.Status.CLOSED)
    erasure.forget_platform_ids()
    assert Identity.objects.count() == 1
    Study.objects.update(closed_at=timezone.now() - timedelta(days=181))
    erasure.forget_platform_ids()
    assert (Identity.objects.count(), Answer.objects.count()) == (0, 1)
