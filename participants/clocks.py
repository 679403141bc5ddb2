"""The server's clocks: a step's minimum time and deadline, and time given back after a failure."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from participants.models import Visit
from participants.position import Position
from participants.protocol.steps import Chat, Page, Step

MAX_CREDIT_SECONDS = 300


def _limits(step: Step) -> tuple[float, float | None]:
    """The least and the most seconds."""
    if isinstance(step, Chat):
        return step.min_minutes * 60, step.max_minutes and step.max_minutes * 60
    return step.min_seconds if isinstance(step, Page) else 0, None


def has_clock(step: Step) -> bool:
    return any(_limits(step))


def start(at: Position[Any]) -> None:
    at.visit.started_at = timezone.now()
    if most := _limits(at.step)[1]:
        at.visit.deadline = at.visit.started_at + timedelta(seconds=most * at.participant.clock_scale)
    at.visit.save(update_fields=["started_at", "deadline"])


def seconds_left(visit: Visit) -> float | None:
    return max(0.0, (visit.deadline - timezone.now()).total_seconds()) if visit.deadline else None


def seconds_to_wait(at: Position[Any]) -> float:
    elapsed = (timezone.now() - at.visit.started_at).total_seconds() if at.visit.started_at else 0
    return max(0.0, _limits(at.step)[0] * at.participant.clock_scale - elapsed)


def give_back(visit: Visit, since: datetime, until: datetime) -> None:
    """Put a stretch of lost time back on a running clock. Overlapping stretches count once."""
    if visit.ended_at or not (visit.deadline and visit.started_at):
        return
    since = max(since, visit.credited_until or visit.started_at)
    seconds = min((until - since).total_seconds(), MAX_CREDIT_SECONDS - visit.credited_seconds)
    if since < visit.deadline and seconds > 0:
        visit.deadline += timedelta(seconds=seconds)
        visit.credited_seconds += seconds
        visit.credited_until = until
        visit.save(update_fields=["deadline", "credited_seconds", "credited_until"])
