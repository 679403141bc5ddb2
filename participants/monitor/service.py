"""How the model has served each arm, and what is waiting for it."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from participants.chat.requests import readings_due
from participants.models import Attempt, Participant, Study, Turn

TIMED_REPLIES = 2000
OVERDUE = timedelta(seconds=30)
"""The general worker's sweep settles a turn well within this long of its deadline."""


@dataclass
class Service:
    """One cell on one step. Steps inside a `repeat` are the arms of a within factor."""

    requests: int = 0
    failed_attempts: int = 0
    failed_requests: int = 0
    missing_readings: int = 0
    first_token_seconds: list[float] = field(default_factory=list)
    reply_seconds: list[float] = field(default_factory=list)

    @property
    def first_token(self) -> tuple[float, ...]:
        return _median_and_p95(self.first_token_seconds)

    @property
    def reply(self) -> tuple[float, ...]:
        return _median_and_p95(self.reply_seconds)


def service_by_arm(study: Study) -> list[tuple[str | None, str, Service]]:
    arms: defaultdict[tuple[str | None, str], Service] = defaultdict(Service)
    turns = Turn.objects.filter(visit__participant__in=study.participants.live())
    arm = ("visit__participant__assignment__cell", "visit__key")
    for cell, step, count in turns.values_list(*arm).annotate(count=Count("*")):
        arms[cell, step].requests = count
    attempts_arm = [f"turn__{name}" for name in arm]
    for cell, step, count in _failures(study).values_list(*attempts_arm).annotate(Count("pk")):
        arms[cell, step].failed_attempts = count
    failed = turns.filter(pk__in=_failures(study).values("turn"), status=Turn.FAILED)
    groups = failed.values_list(*arm, "participant__version", "kind", "version").annotate(Count("pk"))
    versions = study.versions.defer("source").in_bulk()
    for cell, step, version, kind, number, count in groups:
        alike = Turn(participant=Participant(version=versions[version]), kind=kind, version=number)
        arms[cell, step].failed_requests += count
        arms[cell, step].missing_readings += count * len(readings_due(alike))
    latest = _attempts(study).filter(outcome="done", turn__kind=Turn.REPLY).order_by("-pk")[:TIMED_REPLIES]
    for cell, step, first, sent, end in latest.values_list(
        *attempts_arm, "first_token_seconds", "turn__at", "ended_at"
    ):
        arms[cell, step].reply_seconds.append((end - sent).total_seconds())
        if first is not None:
            arms[cell, step].first_token_seconds.append(first)
    return [(*key, arms[key]) for key in sorted(arms, key=lambda key: (key[1], key[0] or ""))]


def failure_reasons(study: Study) -> list[tuple[str, int]]:
    return list(_failures(study).values_list("outcome").annotate(count=Count("pk")).order_by("-count", "outcome"))


def queue(study: Study) -> dict[str, Any]:
    now = timezone.now()
    pending = Turn.objects.filter(status=Turn.PENDING, participant__in=study.participants.live())
    found = pending.aggregate(
        length=Count("pk"), since=Min("at"), overdue=Count("pk", filter=Q(deadline__lt=now - OVERDUE))
    )
    return found | {"longest": found["since"] and now - found["since"]}


def _attempts(study: Study) -> QuerySet[Attempt]:
    return Attempt.objects.filter(turn__participant__study=study, turn__participant__mode=Participant.Mode.LIVE)


def _failures(study: Study) -> QuerySet[Attempt]:
    return _attempts(study).exclude(outcome__in=("", "done"))


def _median_and_p95(values: list[float]) -> tuple[float, ...]:
    ranked = sorted(values)
    return tuple(ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.95) if ranked)
