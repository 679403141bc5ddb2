from participants.models.chats import Attempt, Check, Conversation, Prompt, Reading, Shown, Steer, Turn
from participants.models.people import Answer, Assignment, Event, Identity, Participant, Uptime, Visit
from participants.models.studies import AuditEntry, Membership, Pack, PackFile, Study, Upload, Version

__all__ = [
    "Answer",
    "Assignment",
    "Attempt",
    "AuditEntry",
    "Check",
    "Conversation",
    "Event",
    "Identity",
    "Membership",
    "Pack",
    "PackFile",
    "Participant",
    "Prompt",
    "Reading",
    "Shown",
    "Steer",
    "Study",
    "Turn",
    "Upload",
    "Uptime",
    "Version",
    "Visit",
]
