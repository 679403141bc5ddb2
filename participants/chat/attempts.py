"""A turn's attempts: starting one, storing its result once, and recovering one that has gone quiet.

The stream is the only way back from a worker. Whoever first sees it end stores it: the follow-up task, the
participant's own connection, or the sweep.
"""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from modelserver.contracts import Event, Failed, Finished, PersonaReading, ReplyRequest, Token, UserReading
from modelserver.streams import Unreachable
from participants import clocks, gateway
from participants.chat.requests import readings_due, request_for
from participants.models import Attempt, Participant, Reading, Turn
from participants.position import UNSTORABLE, locked

ATTEMPTS_IN_A_ROW = 3
LONGEST_ATTEMPT = timedelta(minutes=10)
DISPATCHED_WITHIN = timedelta(seconds=3)


def start_attempt(turn: Turn) -> None:
    """Needs the participant locked."""
    turn.attempt += 1
    turn.status, turn.failure, turn.ended_at = Turn.PENDING, "", None
    _extend(turn)
    request = request_for(turn, secrets.token_hex(16))
    seed = request.sampling.seed if isinstance(request, ReplyRequest) else None
    Attempt.objects.create(turn=turn, number=turn.attempt, request_id=request.id, seed=seed)
    transaction.on_commit(lambda: gateway.dispatch(request))


def settle(request_id: str, relayed: str = "") -> None:
    """Store an attempt whose stream has ended; past its deadline, extend it or give it up. Safe to call at any time.

    `relayed` is what a browser was sent, for when the stream itself has been lost.
    """
    running = Attempt.objects.filter(request_id=request_id, outcome="")
    if (participant_id := running.values_list("turn__participant", flat=True).first()) is None:
        return
    events, gone_at = None, None
    with suppress(Unreachable):
        asked_at = timezone.now()
        events = gateway.streams.events(request_id)
        gone_at = asked_at if events is None else None
    with suppress(Participant.DoesNotExist), locked(pk=participant_id) as participant:
        if attempt := running.select_related("turn__visit", "turn__prompt").first():
            attempt.turn.participant = participant
            if gone_at and gone_at - attempt.started_at > DISPATCHED_WITHIN:
                attempt.turn.deadline = gone_at  # Redis has restarted, so there is nothing to wait for.
            _settle(attempt, events or [], relayed)


def recover(**turns: Any) -> None:
    """Settle the pending turns that are past their deadline, all or those that the lookups pick."""
    late = Turn.objects.filter(status=Turn.PENDING, deadline__lt=timezone.now(), **turns)
    for request_id in list(Attempt.objects.filter(turn__in=late, outcome="").values_list("request_id", flat=True)):
        settle(request_id)


def _settle(attempt: Attempt, events: list[Event], relayed: str) -> None:
    turn, now = attempt.turn, timezone.now()
    text = UNSTORABLE.sub("\ufffd", "".join(event.text for event in events if isinstance(event, Token)) or relayed)
    end, readings = events[-1] if events else None, _readings(events)
    if isinstance(end, Failed):
        _fail(attempt, end.reason, end.detail, text)
    elif isinstance(end, Finished) and (absent := readings_due(turn) - readings.keys()):
        _fail(attempt, "error", f"The worker sent no {' or '.join(sorted(absent))} reading.", text)
    elif isinstance(end, Finished) and turn.kind == Turn.REPLY and not text.strip():
        _fail(attempt, "empty", "The model wrote nothing.", text)
    elif isinstance(end, Finished):
        _commit(attempt, end, text, readings)
    elif turn.deadline and turn.deadline > now:
        return
    elif len(events) > attempt.events_seen and now - attempt.started_at < LONGEST_ATTEMPT:
        attempt.events_seen = len(events)
        attempt.save(update_fields=["events_seen"])
        _extend(turn)
    else:
        transaction.on_commit(lambda: gateway.discard(attempt.request_id))
        _fail(attempt, "timeout", "The worker went quiet." if events else "No worker answered.", text)


def _readings(events: list[Event]) -> dict[str, Any]:
    readings: dict[str, Any] = {}
    for event in events:
        if isinstance(event, PersonaReading):
            readings["persona"] = event.scores
            readings["sentences"] = [sentence.model_dump() for sentence in event.sentences]
        elif isinstance(event, UserReading):
            readings["user"] = event.model_dump(exclude={"type"})
    return readings


def _commit(attempt: Attempt, end: Finished, text: str, readings: dict[str, Any]) -> None:
    turn = attempt.turn
    pack = turn.participant.version.pack_id
    assert pack
    Reading.objects.bulk_create(
        Reading(turn=turn, kind=kind, pack_id=pack, values=readings[kind]) for kind in sorted(readings_due(turn))
    )
    attempt.outcome, attempt.usage, attempt.ended_at = "done", end.model_dump(exclude={"type"}), timezone.now()
    attempt.save(update_fields=["outcome", "usage", "ended_at"])
    turn.status, turn.reply, turn.ended_at = Turn.DONE, text.strip(), attempt.ended_at
    turn.save(update_fields=["status", "reply", "ended_at"])


def _fail(attempt: Attempt, reason: str, detail: str, text: str) -> None:
    turn, now = attempt.turn, timezone.now()
    attempt.outcome, attempt.detail, attempt.interrupted_text, attempt.ended_at = reason, detail[:300], text, now
    attempt.save(update_fields=["outcome", "detail", "interrupted_text", "ended_at"])
    if turn.kind == Turn.REPLY or not turn.prompt.given:
        clocks.give_back(turn.visit, attempt.started_at, now)
    if turn.attempt % ATTEMPTS_IN_A_ROW and reason != "too_long":
        start_attempt(turn)
    else:
        turn.status, turn.failure, turn.ended_at = Turn.FAILED, reason, now
        turn.save(update_fields=["status", "failure", "ended_at"])


def _extend(turn: Turn) -> None:
    turn.deadline = timezone.now() + timedelta(seconds=settings.TURN_LEASE_SECONDS)
    turn.save(update_fields=["attempt", "status", "failure", "ended_at", "deadline"])
