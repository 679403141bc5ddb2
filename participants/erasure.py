"""The only two erasers: withdrawal, and the end of the retention period."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from participants import gateway
from participants.assignment import forget_stratum
from participants.enrolment import ADDRESS_MEMORY
from participants.models import Attempt, Identity, Participant, Study, Version
from participants.signals import erased
from participants.versions import audit, close_forgotten_studies


def withdraw(participant: Participant) -> None:
    """Keep only the cell, the step reached, the times, the consent record and the platform id. Needs the lock."""
    if participant.status == "withdrawn":
        return
    requests = list(Attempt.objects.filter(turn__participant=participant).values_list("request_id", flat=True))
    transaction.on_commit(lambda: gateway.discard(*requests))
    participant.status_before_withdrawal, participant.status = participant.status, "withdrawn"
    participant.ended_at = participant.ended_at or timezone.now()
    participant.visit, participant.avatar, participant.device = None, "", ""
    participant.save()
    if participant.place:
        forget_stratum(participant.place)
    participant.events.all().delete()
    participant.visits.all().delete()
    erased.send(Participant, study=participant.study)


def forget_platform_ids() -> None:
    Identity.objects.filter(participant__arrived_at__lt=timezone.now() - ADDRESS_MEMORY).exclude(
        address_hash=""
    ).update(address_hash="")
    close_forgotten_studies()
    known = Identity.objects.filter(study__status=Study.Status.CLOSED).values("participant__version")
    # Each person is held to the period of the version that they consented to, whatever a later one says.
    for version in Version.objects.filter(pk__in=known).select_related("study"):
        study, days = version.study, version.protocol.file.recruitment.retention_days
        if study.closed_at and study.closed_at < timezone.now() - timedelta(days=days):
            with transaction.atomic():
                count, _ = Identity.objects.filter(participant__version=version).delete()
                audit(study, None, "retention ended", f"{count} platform ids erased")
                erased.send(Identity, study=study)
