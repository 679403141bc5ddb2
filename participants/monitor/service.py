"""How the model has served each arm, and what is waiting for it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from participants.chat.requests import readings_due
from participants.models import Attempt, Participant, Study, Turn

ARM = ("visit__participant__assignment__cell", "visit__key")
ATTEMPTS_ARM = [f"turn__{name}" for name in ARM]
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


class Record:
    def __init__(self, study: Study) -> None:
        self.reasons: Counter[str] = Counter()
        """Why attempts failed."""
        self._arms: defaultdict[tuple[str | None, str], Service] = defaultdict(Service)
        turns = Turn.objects.filter(visit__participant__in=study.participants.live())
        for cell, step, count in turns.values_list(*ARM).annotate(count=Count("*")):
            self._arms[cell, step].requests = count
        attempts = Attempt.objects.filter(turn__visit__participant__in=study.participants.live())
        self._count_failures(study, attempts.exclude(outcome__in=("", "done")))
        self._time(attempts.filter(outcome="done", turn__kind=Turn.REPLY).order_by("-pk"))

    def arms(self) -> list[tuple[str | None, str, Service]]:
        return [(*key, self._arms[key]) for key in sorted(self._arms, key=lambda key: (key[1], key[0] or ""))]

    def _count_failures(self, study: Study, failures: QuerySet[Attempt]) -> None:
        versions = study.versions.defer("source").in_bulk()
        final = Q(turn__status=Turn.FAILED, turn__attempt=F("number"))
        alike = ("outcome", "turn__visit__participant__version", "turn__kind", "turn__version")
        groups = failures.values_list(*ATTEMPTS_ARM, *alike).annotate(all=Count("pk"), final=Count("pk", filter=final))
        for cell, step, reason, version, kind, number, attempts, requests in groups:
            due = readings_due(Turn(participant=Participant(version=versions[version]), kind=kind, version=number))
            arm = self._arms[cell, step]
            arm.failed_attempts += attempts
            arm.failed_requests += requests
            arm.missing_readings += requests * len(due)
            self.reasons[reason] += attempts

    def _time(self, replies: QuerySet[Attempt]) -> None:
        times = replies.values_list(*ATTEMPTS_ARM, "first_token_seconds", "turn__at", "ended_at")
        for cell, step, first_token, sent, ended in times[:TIMED_REPLIES]:
            self._arms[cell, step].reply_seconds.append((ended - sent).total_seconds())
            if first_token is not None:
                self._arms[cell, step].first_token_seconds.append(first_token)


def queue(study: Study) -> dict[str, Any]:
    now = timezone.now()
    pending = Turn.objects.filter(status=Turn.PENDING, participant__in=study.participants.live())
    found = pending.aggregate(
        length=Count("pk"), since=Min("at"), overdue=Count("pk", filter=Q(deadline__lt=now - OVERDUE))
    )
    return found | {"longest": found["since"] and now - found["since"]}


def _median_and_p95(values: list[float]) -> tuple[float, ...]:
    ranked = sorted(values)
    return tuple(ranked[math.ceil(share * len(ranked)) - 1] for share in (0.5, 0.95) if ranked)
