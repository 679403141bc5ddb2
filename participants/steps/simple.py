"""The steps that ask for one click: consent, a page to read, and the avatar."""

import hashlib
import math
from pathlib import PurePath
from typing import Any

from django.http import QueryDict
from django.templatetags.static import static
from django.utils import timezone

from participants import clocks
from participants.position import Position, Refusal
from participants.protocol.protocol import Protocol
from participants.protocol.steps import AVATARS, Avatar, Consent, Page
from participants.steps.handler import Handler, Outcome


def inference_notice(protocol: Protocol) -> str:
    """The sentence that a consent form gains when the study guesses who its users are."""
    if "user" not in protocol.readings:
        return ""
    # The study's own names stay as typed: German nouns keep their capitals.
    names = (protocol.file.words.get(f"attribute.{one.name}", one.label.lower()) for one in protocol.attributes)
    return protocol.words.say("consent_inference", attributes=", ".join(names))


def avatar_url(name: str) -> str:
    """Relative to a participant's page for an upload."""
    return static(f"participants/avatars/{name}.svg") if name in AVATARS else f"files/{name}"


class ConsentHandler(Handler):
    def context(self, at: Position[Consent], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        return {"inference": inference_notice(at.protocol)}

    def submit(self, at: Position[Consent], form: QueryDict) -> Outcome:
        if form.get("consent") == "no":
            return "no_consent"
        if form.get("consent") != "yes":
            raise Refusal("error_choice")
        participant = at.participant
        participant.consented_at = timezone.now()
        participant.consent_sha256 = hashlib.sha256((at.step.text + inference_notice(at.protocol)).encode()).hexdigest()
        participant.save(update_fields=["consented_at", "consent_sha256"])
        return None


class PageHandler(Handler):
    def context(self, at: Position[Page], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        return {"wait": math.ceil(clocks.seconds_to_wait(at))}

    def submit(self, at: Position[Page], form: QueryDict) -> Outcome:
        if wait := clocks.seconds_to_wait(at):
            raise Refusal("error_wait", seconds=math.ceil(wait))
        return None


class AvatarHandler(Handler):
    def context(self, at: Position[Avatar], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        def label(name: str) -> str:
            return at.protocol.words.get(f"avatar_{name}") or PurePath(name).stem.replace("_", " ").capitalize()

        return {"avatars": [{"name": name, "url": avatar_url(name), "label": label(name)} for name in at.step.choices]}

    def submit(self, at: Position[Avatar], form: QueryDict) -> Outcome:
        if (name := str(form.get("avatar"))) not in at.step.choices:
            raise Refusal("error_choice")
        at.participant.avatar = name
        at.participant.save(update_fields=["avatar"])
        at.participant.log("avatar", name=name)
        return None
