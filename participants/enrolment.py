"""Turns an arrival into a participant: the same one every time, and only for someone who shows that it is them."""

import ipaddress
import re
import secrets
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from participants import flow
from participants.assignment import assign_for_preview
from participants.links import Trial
from participants.models import Identity, Participant, Study, Version
from participants.position import locked, route_of
from participants.protocol.study import Device

ADDRESS_MEMORY = timedelta(hours=1)


class TurnedAway(Exception):
    """`notice` picks the words `notice_NAME` and `notice_NAME_title`."""

    def __init__(self, notice: str, status: int) -> None:
        self.notice, self.status = notice, status


@dataclass(frozen=True)
class Credentials:
    platform_id: str = field(default_factory=lambda: f"anonymous-{secrets.token_hex(12)}")
    session_id: str = ""
    platform_study_id: str = ""


def device_of(user_agent: str) -> Device:
    """By the browser's own account. An iPad claims to be a Mac, until its page says otherwise."""
    if re.search("iPad|Tablet", user_agent) or ("Android" in user_agent and "Mobi" not in user_agent):
        return "tablet"
    return "phone" if "Mobi" in user_agent else "desktop"


def is_known(version: Version, who: Credentials) -> bool:
    known = Identity.objects.filter(study=version.study_id, batch="")
    return known.filter(platform_id=who.platform_id, session_id=who.session_id).exists()


def enrol(version: Version, who: Credentials, device: Device, address: str, trial: Trial | None = None) -> Participant:
    known = Identity.objects.filter(study=version.study_id, batch=trial.batch if trial else "")
    if not known.filter(platform_id=who.platform_id).exists():
        try:
            return _create(version, who, device, address, trial)
        except IntegrityError:
            # The same link was opened twice at once, and the other request won.
            if not known.filter(platform_id=who.platform_id).exists():
                raise
    identity = known.get(platform_id=who.platform_id)
    if not secrets.compare_digest(identity.session_id, who.session_id):
        raise TurnedAway("already", 403)
    return resume(device, pk=identity.participant_id)


def resume(device: Device, **lookup: object) -> Participant:
    with locked(**lookup) as participant:
        change_device(participant, device)
        if not participant.has_left:
            participant.log("resume", device=device)
        return participant


def device_decides(participant: Participant) -> bool:
    """Until someone has begun, their latest device says whether they may. Afterwards they can finish on any."""
    has_begun = participant.consented_at or participant.place
    return not has_begun and (participant.status == "incompatible_device" or not participant.has_left)


def change_device(participant: Participant, device: Device) -> None:
    """Needs the participant locked."""
    if device == participant.device or not device_decides(participant):
        return
    allowed, participant.device = device in participant.protocol.file.recruitment.devices, device
    if allowed and participant.has_left:
        participant.status, participant.ended_at = Participant.WAITING, None
    participant.save(update_fields=["status", "device", "ended_at"])
    if not allowed and not participant.has_left:
        flow.leave(participant, "incompatible_device")


@transaction.atomic
def _create(version: Version, who: Credentials, device: Device, address: str, trial: Trial | None) -> Participant:
    marks = trial.model_dump(include={"mode", "batch", "clock_scale"}) if trial else {}
    address_hash = "" if trial else _let_through(version, address)
    participant = Participant.objects.create(study=version.study, version=version, device=device, **marks)
    Identity.objects.create(
        participant=participant, study=version.study, batch=participant.batch, address_hash=address_hash, **vars(who)
    )
    if trial and trial.cell:
        assign_for_preview(participant, trial.cell, version.protocol.design.orders[trial.order])
        route = route_of(participant)
        flow.enter(participant, next((stage for stage in route if stage.key == trial.step), route[0]))
    elif device not in version.protocol.file.recruitment.devices:
        flow.leave(participant, "incompatible_device")
    return participant


def _let_through(version: Version, address: str) -> str:
    """Hold a live arrival to the limits, and return the mark by which its address is counted."""
    study = version.study
    if study.status != Study.Status.OPEN:
        raise TurnedAway("not_open", 403)
    arrivals = study.participants.live().filter(arrived_at__gte=timezone.now() - timedelta(minutes=1))
    if arrivals.count() >= settings.ARRIVALS_PER_MINUTE:
        raise TurnedAway("crowded", 429)
    recruitment = version.protocol.file.recruitment
    if recruitment.source == "codes" or recruitment.secure_link or not (network := _public_network(address)):
        return ""
    mark = salted_hmac("address", f"{study.pk}/{network}", algorithm="sha256").hexdigest()[:16]
    if Identity.objects.filter(address_hash=mark).count() >= settings.ARRIVALS_PER_ADDRESS:
        raise TurnedAway("crowded", 429)
    return mark


def _public_network(address: str) -> str:
    """Empty for a private address, which is a lab's own network or a proxy that everyone shares."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return ""
    return (
        str(ipaddress.ip_network((parsed, 32 if parsed.version == 4 else 64), strict=False)) if parsed.is_global else ""
    )
