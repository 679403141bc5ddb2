"""Moves a participant through their steps and out by an exit. Everything here needs the participant locked."""

from typing import Any

from django.http import QueryDict
from django.utils import timezone

from participants import clocks
from participants.assignment import assign
from participants.facts import answers_before, meets
from participants.models import Participant, Visit
from participants.position import Position, route_of
from participants.protocol.outline import Stage
from participants.protocol.steps import ModelStep
from participants.protocol.study import Exit
from participants.steps import STEPS
from participants.steps.handler import AGAIN


def submit(at: Position[Any], form: QueryDict) -> None:
    """Store a step's form and move on. Raises `Refusal` or `Invalid`, with nothing stored, if it is not acceptable."""
    outcome = STEPS[at.step.type].submit(at, form)
    if outcome is None:
        advance(at)
    elif outcome == AGAIN:
        _end_visit(at.participant)
        enter(at.participant, at.stage, attempt=at.visit.attempt + 1)
    else:
        leave(at.participant, outcome)


def advance(at: Position[Any]) -> None:
    participant = at.participant
    _end_visit(participant)
    stage = _next_stage(participant, at.stage.key)
    if stage is None and participant.place is None:
        if assign(participant, answers_before(participant)) is None:
            leave(participant, "full")
            return
        stage = _next_stage(participant, participant.protocol.opening[-1].key)
    if stage:
        enter(participant, stage)
    else:
        leave(participant, "completed")


def enter(participant: Participant, stage: Stage, attempt: int = 1) -> None:
    now = timezone.now()
    started_at = None if clocks.has_clock(stage.step) else now
    visit = Visit.objects.create(participant=participant, key=stage.key, attempt=attempt, started_at=started_at)
    participant.status, participant.step, participant.visit = Participant.ACTIVE, stage.key, visit
    participant.admitted_at, participant.seen_at = participant.admitted_at or now, now
    participant.exposed |= isinstance(stage.step, ModelStep)
    participant.save(update_fields=["status", "step", "visit", "admitted_at", "seen_at", "exposed"])
    STEPS[stage.step.type].begin(Position(participant, stage, visit))


def leave(participant: Participant, exit: Exit) -> None:
    _end_visit(participant)
    participant.log("exit", exit=exit)
    participant.status, participant.visit = exit, None
    participant.ended_at = participant.seen_at = timezone.now()
    participant.save(update_fields=["status", "visit", "ended_at", "seen_at", "exposed"])


def _end_visit(participant: Participant) -> None:
    if (visit := participant.visit) and not visit.ended_at:
        visit.ended_at = timezone.now()
        visit.save(update_fields=["ended_at"])


def _next_stage(participant: Participant, after: str) -> Stage | None:
    route = route_of(participant)
    for stage in route[[stage.key for stage in route].index(after) + 1 :]:
        wanted, *asked = meets(participant, stage, [stage.step.when, *(q.item.when for q in stage.questions)])
        if wanted and (stage.step.type != "survey" or any(asked)):
            return stage
    return None
