"""The waiting room. People wait before they begin, so that nobody waits for a worker on their own clock."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from participants import flow, gateway
from participants.assignment import open_cells
from participants.models import Attempt, Pack, Participant, Study, Turn, Version

PRESENT = timedelta(minutes=5)
"""Someone seen this lately counts against the capacity."""
STILL_WAITING = timedelta(seconds=30)
"""Someone who has not reloaded the waiting room for this long holds nobody up."""
FAILURE_PAUSE = timedelta(minutes=2)
PATIENCE = timedelta(minutes=10)
"""After this long in line, someone may leave with the technical code."""


@dataclass(frozen=True)
class Intake:
    capacity: int | None
    """How many people may be in the study at once; None is any number."""
    paused: str = ""
    """Why nobody is let in, for researchers."""


def intake_of(version: Version) -> Intake:
    at_once = version.protocol.file.recruitment.at_once
    if version.pack_id is None:
        return Intake(at_once)
    if not (workers := gateway.workers(version.pack_id)):
        return Intake(0, "No model worker is alive for this study's pack.")
    if _failing(version.pack_id):
        return Intake(0, "The model failed its last turn on every attempt.")
    return Intake(at_once or int(sum(worker.load.capacity for worker in workers) * settings.PEOPLE_PER_REPLY))


def admit(participant: Participant) -> int:
    """Start a waiting participant, or turn them away, and return 0; or return their place in the line."""
    version, live = participant.version, participant.mode == Participant.Mode.LIVE
    if (live and participant.study.status == Study.Status.CLOSED) or not open_cells(version, participant.batch):
        flow.leave(participant, "full")
        return 0
    capacity = 0 if live and participant.study.status != Study.Status.OPEN else intake_of(version).capacity
    if capacity is not None and (place := _place_in_line(participant, capacity)):
        return place
    # Someone who was turned away for their device, and is back on another, has seen the first step before.
    flow.enter(participant, participant.protocol.opening[0], attempt=participant.visits.count() + 1)
    return 0


def may_give_up(participant: Participant) -> bool:
    waited = timezone.now() - participant.arrived_at
    return participant.status == Participant.WAITING and waited >= PATIENCE * participant.clock_scale


def _place_in_line(participant: Participant, capacity: int) -> int:
    version, now = participant.version, timezone.now()
    if version.pack_id and not participant.protocol.file.recruitment.at_once:
        Pack.objects.select_for_update(no_key=True).values_list("pk").get(pk=version.pack_id)
        rivals = Participant.objects.filter(version__pack=version.pack_id).exclude(mode=Participant.Mode.PREVIEW)
    else:
        Study.objects.select_for_update(no_key=True).values_list("pk").get(pk=participant.study_id)
        rivals = Participant.objects.filter(study=participant.study_id, batch=participant.batch)
    present = rivals.filter(status=Participant.ACTIVE, seen_at__gte=now - PRESENT).count()
    may_begin = Q(study__status=Study.Status.OPEN) | ~Q(mode=Participant.Mode.LIVE)
    waiting = rivals.filter(may_begin, status=Participant.WAITING, seen_at__gte=now - STILL_WAITING)
    return max(0, waiting.filter(pk__lt=participant.pk).count() + 1 - max(0, capacity - present))


def _failing(pack_hash: str) -> bool:
    """A turn ran out of attempts just now, through no fault of its text, and nothing has worked since."""
    recent = Attempt.objects.filter(
        Q(outcome="done") | Q(turn__status=Turn.FAILED),
        ended_at__gte=timezone.now() - FAILURE_PAUSE,
        turn__participant__version__pack=pack_hash,
    )
    latest = recent.exclude(outcome="too_long").order_by("ended_at").values_list("outcome", flat=True).last()
    return latest not in (None, "done")
