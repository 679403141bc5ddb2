"""Where a participant is, and the lock under which that can change."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

from django.db import transaction

from participants.models import Participant, Visit
from participants.protocol.outline import Stage
from participants.protocol.protocol import Protocol
from participants.protocol.steps import Step

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Refusal(Exception):
    """An action that the rules do not allow. `word` is a key into the study's words."""

    def __init__(self, word: str, **values: Any) -> None:
        self.word, self.values = word, values

    def say(self, protocol: Protocol) -> str:
        return protocol.words.say(self.word, **self.values)


class MovedOn(Exception):
    """The request is about a step that the participant has left."""


@dataclass(frozen=True)
class Position[StepT: Step]:
    participant: Participant
    stage: Stage
    visit: Visit

    @property
    def step(self) -> StepT:
        return cast(StepT, self.stage.step)

    @property
    def protocol(self) -> Protocol:
        return self.participant.protocol


def route_of(participant: Participant) -> list[Stage]:
    """Their steps, or before assignment, those that lead up to it."""
    place = participant.place
    return participant.protocol.route(place.cell, place.orders) if place else participant.protocol.opening


def position_of(participant: Participant, visit_id: int | None = None) -> Position[Any]:
    """Raises `MovedOn` unless the participant is on a step, and on this visit if one is named."""
    visit = participant.visit
    if participant.status != Participant.ACTIVE or visit is None or visit_id not in (None, visit.pk):
        raise MovedOn
    return Position(participant, next(stage for stage in route_of(participant) if stage.key == visit.key), visit)


@contextmanager
def locked(**lookup: Any) -> Iterator[Participant]:
    """Every change to a participant's rows is made inside this, so their requests and tasks take turns."""
    with transaction.atomic():
        # Locked and read in two statements: after a wait, Postgres would pair the new row with stale joined ones.
        pk = Participant.objects.select_for_update(no_key=True, of=["self"]).values_list("pk", flat=True).get(**lookup)
        yield Participant.objects.with_position().get(pk=pk)


def clean_text(text: str, min_length: float = 0, max_length: float | None = None) -> str:
    """Typed text as it is stored: browsers send line ends as CRLF, and count them as one character."""
    text = text.replace("\r\n", "\n").strip()
    if UNSTORABLE.search(text):
        raise Refusal("error_character")
    if len(text) < min_length:
        raise Refusal("error_too_short", min=int(min_length), count=len(text)) if text else Refusal("error_empty")
    if max_length is not None and len(text) > max_length:
        raise Refusal("error_too_long", max=int(max_length), count=len(text))
    return text
