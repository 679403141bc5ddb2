"""What an owner does when a participant writes in. Each is entered in the audit log."""

from typing import Any

from participants import erasure, links
from participants.models import Participant
from participants.position import locked
from participants.versions import audit


def issue_resume_link(participant: Participant, by: Any) -> str:
    audit(participant.study, by, "issued resume link", participant.uid)
    return links.resume_link(participant)


def withdraw_on_request(participant: Participant, by: Any) -> None:
    with locked(pk=participant.pk) as participant:
        if participant.status != "withdrawn":
            erasure.withdraw(participant)
            audit(participant.study, by, "withdrew participant", participant.uid)
