import asyncio
import itertools
from pathlib import Path

import httpx
import pytest

from analysis.rehearsal import person, talk
from analysis.rehearsal.answers import AnswerKey
from analysis.rehearsal.audit import discrepancies
from analysis.rehearsal.person import Habits, Person, personal_link
from participants.links import Trial, completion_code, trial_path
from participants.models import Answer, Participant, Steer, Turn
from tests.participants.studies import CHAT, RATING, study_text

EVERYTHING = (Path(__file__).parents[2] / "browser/everything.yaml").read_text()


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(talk, "RECONNECT_SECONDS", 0.05)
    monkeypatch.setattr(person, "WAITING_POLL_SECONDS", 0.05)


def take(site, study, habits=None, **options):
    link = site.url + trial_path(study, Trial(version=1, mode="simulated", batch="test", clock_scale=0.2))
    key = AnswerKey(study.latest_version.protocol)
    return asyncio.run(Person(personal_link(link), key, habits or Habits(), 1, **options).take_study())


class LosesAnswers(httpx.AsyncHTTPTransport):
    """Every second request reaches the server, and its answer is lost or replaced by a proxy's error."""

    def __init__(self):
        super().__init__()
        self.fates = itertools.cycle(["lost", "", "502", ""])

    async def handle_async_request(self, request):
        response, fate = await super().handle_async_request(request), next(self.fates)
        if not fate:
            return response
        await response.aclose()
        if fate == "lost":
            raise httpx.ReadError("reset")
        return httpx.Response(502)


def test_takes_every_kind_of_step_while_reloading_and_sending_everything_twice(site, make_study):
    study = make_study(EVERYTHING)
    site.token_seconds = 0.02
    ledger = take(site, study, Habits(reloads=1, double_submits=1, steering=1, turns=2))
    assert (ledger.outcome, ledger.problem) == ("completed", "")
    assert ledger.code == completion_code(study.live_version, "completed")
    assert (len(ledger.answers), len(ledger.messages), len(ledger.replies), Steer.objects.count()) == (10, 2, 3, 1)
    assert ledger.mishaps["reloads"] > 6
    assert [kind for kind, _ in ledger.waits].count("first_token") == 3
    assert discrepancies(ledger) == []


def test_lost_answers_are_retried_and_nothing_is_stored_twice(site, make_study):
    ledger = take(site, make_study(study_text(CHAT + RATING)), transport=LosesAnswers())
    assert ledger.outcome == "completed"
    assert ledger.mishaps["retried_requests"] >= 8
    assert (Participant.objects.count(), Turn.objects.count(), discrepancies(ledger)) == (1, 1, [])


def test_the_audit_notices_what_is_lost_changed_or_added(site, make_study):
    ledger = take(site, make_study(study_text(CHAT + RATING)))
    Answer.objects.all().delete()
    Turn.objects.update(reply="Something else", key="another")
    Participant.objects.update(status="technical")
    found = " ".join(discrepancies(ledger))
    for words in ("'trust') is lost", "is changed", "never acknowledged", 'not the one for "technical"'):
        assert words in found


def test_leaves_with_the_technical_code_when_the_model_keeps_failing(site, make_study):
    study = make_study(study_text(CHAT))
    site.failures = ["error"] * 6
    ledger = take(site, study, Habits(retries=1))
    assert (ledger.outcome, ledger.code) == ("left_early", completion_code(study.live_version, "technical"))
    assert (ledger.mishaps["failed_turns"], discrepancies(ledger)) == (2, [])


def test_gives_up_with_the_reason_when_the_server_never_answers(site, make_study):
    down = httpx.MockTransport(lambda request: httpx.Response(503))
    ledger = take(site, make_study(study_text(RATING)), Habits(patience=0.1), transport=down)
    assert (ledger.outcome, ledger.problem) == ("failed", "The server gave no answer for 0.1 s (status 503).")


def test_never_follows_a_redirect_to_another_site(site, make_study):
    hosts = []

    def redirect(request):
        hosts.append(request.url.host)
        return httpx.Response(303, headers={"Location": "https://elsewhere.invalid/p/x/"})

    ledger = take(site, make_study(study_text(RATING)), transport=httpx.MockTransport(redirect))
    assert (ledger.outcome, hosts) == ("failed", ["127.0.0.1"])
